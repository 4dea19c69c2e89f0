package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/cmd/internal/jupyter"
	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/internal/library"
	"puzzlebook/kernel"
)

func siteCommand(source fs.FS) *cobra.Command {
	var dir string
	var serve bool
	cmd := &cobra.Command{
		Use:   "site [NOTEBOOK...] --out DIR [--serve]",
		Short: "Write a web site on which notebooks run in the browser",
		Long: `Write a web site on which notebooks run in the browser, with nothing to install: JupyterLite,
our kernel, and Go's compiler. Put DIR on any file host, and send a link.

Name word lists and other data along with the notebooks. With nothing named, it takes ours, less the worked lessons.`,
		Example:               "  puzzlebook site --out site --serve\n  puzzlebook site students/week1.ipynb words.txt --out public",
		DisableFlagsInUseLine: true,
	}
	cmd.Flags().StringVar(&dir, "out", "", "write the site in `DIR`, in place of an earlier one")
	cmd.Flags().BoolVar(&serve, "serve", false, "then serve it on this machine, to try it")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, paths []string) error {
		if dir == "" {
			return errors.New("name a folder, as in: puzzlebook site --out site")
		}
		files, first, err := siteFiles(source, paths)
		if err != nil {
			return err
		}
		cells, err := publicCells(files)
		if err != nil {
			return err
		}
		libraryDir, err := library.Locate(source)
		if err != nil {
			return err
		}
		site := jupyter.Site{Files: files, Kernel: func(ctx context.Context, dir string, note func(string)) error {
			return kernel.WriteExtension(ctx, libraryDir, dir, cells, note)
		}}
		if err := replaceSite(dir, func(draft string) error { return site.Build(ctx, draft, cmd.ErrOrStderr()) }); err != nil {
			return err
		}
		page := "lab/index.html"
		if first != "" {
			page += "?path=" + url.QueryEscape(first)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Put it on a file host, and link to %s in it.\n", dir, page)
		if serve {
			return serveSite(ctx, dir, page, cmd.OutOrStdout())
		}
		return nil
	})
	return cmd
}

// siteFiles returns the files for a site's file browser, and the name of the notebook to open first.
func siteFiles(source fs.FS, paths []string) (files map[string][]byte, first string, err error) {
	if len(paths) == 0 {
		files, err = library.Notebooks(source)
		maps.DeleteFunc(files, func(name string, _ []byte) bool {
			return strings.Contains(name, "/solutions/") || name == "gonb-tour.ipynb"
		})
		return files, "tour.ipynb", err
	}
	files = map[string][]byte{}
	for _, path := range paths {
		name := filepath.Base(path)
		switch info, err := os.Stat(path); {
		case err != nil:
			return nil, "", err
		case !info.Mode().IsRegular():
			return nil, "", fmt.Errorf("%s is not a file: name the notebooks themselves", path)
		case info.Size() > kernel.MaxSiteFile:
			return nil, "", fmt.Errorf("%s is over %d MB, which is the most for a file of a site", path, kernel.MaxSiteFile/1_000_000)
		case files[name] != nil:
			return nil, "", fmt.Errorf("two of the files are named %s: rename one", name)
		case strings.HasPrefix(name, ".") || strings.ContainsAny(name, "%:#?"):
			return nil, "", fmt.Errorf("JupyterLite cannot open %s: give it a name with no %%, :, # or ?, and no dot at the start", name)
		}
		if files[name], err = os.ReadFile(path); err != nil {
			return nil, "", err
		}
		if isNotebook(name) {
			first = cmp.Or(first, name)
		}
	}
	return files, first, nil
}

func isNotebook(name string) bool { return strings.EqualFold(filepath.Ext(name), ".ipynb") }

// publicCells returns the code of the notebooks among files, unless one is for the teacher's eyes.
// It puts each notebook back in UTF-8, which alone JupyterLite reads, and trusted only if it is ours.
func publicCells(files map[string][]byte) (cells []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		book, err := notebook.Parse(files[name])
		switch {
		case err != nil && isNotebook(name):
			return nil, fmt.Errorf("%s: %w", name, err)
		case err != nil:
			continue
		}
		if err := course.MarksAnswers(book); err != nil {
			return nil, fmt.Errorf("%s looks like a worked copy: %w. Publish what puzzlebook assign makes of it", name, err)
		}
		if !isNotebook(name) {
			continue
		}
		isOurs := library.IsShipped(files[name])
		for i, c := range book.Cells {
			if c.Type == "code" {
				cells = append(cells, string(c.Source))
				book.Cells[i].Trust(isOurs)
			}
		}
		if files[name], err = book.Bytes(); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

func serveSite(ctx context.Context, dir, page string, out io.Writer) error {
	// A browser keeps work by address, so the port stays the same where it can.
	listener, err := net.Listen("tcp", "127.0.0.1:8000")
	if err != nil {
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "Open http://%s/%s to try it. Ctrl-C stops this.\n", listener.Addr(), page)
	server := &http.Server{Handler: http.FileServer(http.Dir(dir))}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}
