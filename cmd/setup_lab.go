package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"puzzlebook/cmd/internal/jupyter"
	"puzzlebook/internal/library"
	"puzzlebook/kernel"
)

func labCommand(source fs.FS) *cobra.Command {
	var dir string
	var gonb bool
	cmd := &cobra.Command{
		Use:   "lab [--dir DIR] [--gonb] [-- JUPYTER-ARGS]",
		Short: "Set up whatever is missing and open JupyterLab on the notebooks",
		Long: `Set up whatever is missing and open JupyterLab on the notebooks.
It uses the JupyterLab 4 on PATH, or else installs a private one in your cache folder.`,
		Example:               "  puzzlebook lab\n  puzzlebook lab --dir class -- --no-browser --port 9000",
		DisableFlagsInUseLine: true,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
				return fmt.Errorf("unexpected argument %q: give a folder with --dir, and Jupyter's arguments after --", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			spec, err := thisKernel()
			if err != nil {
				return err
			}
			if gonb {
				if spec.GoNB, err = exec.LookPath("gonb"); err != nil {
					return errors.New("--gonb needs a gonb command on PATH: see https://github.com/janpfeifer/gonb")
				}
			}
			libraryDir, err := library.Locate(source)
			if err != nil {
				return err
			}
			notebooks, err := notebookFolder(source, dir, spec.Checkout, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			trusted, err := library.Notebooks(source)
			if err != nil {
				return err
			}
			maps.DeleteFunc(trusted, func(_ string, content []byte) bool { return !library.IsShipped(content) })
			return jupyter.Lab{
				Trusted: trusted,
				Kernel:  spec,
				Dir:     notebooks,
				Args:    args,
				Warm:    func(ctx context.Context) error { return kernel.Warm(ctx, libraryDir) },
				Stdin:   cmd.InOrStdin(),
				Stdout:  cmd.OutOrStdout(),
				Stderr:  cmd.ErrOrStderr(),
			}.Run(cmd.Context())
		},
	}
	cmd.Flags().StringVar(&dir, "dir", "",
		"copy the notebooks to `DIR` and work there (default: the checkout's, or ~/puzzlebook-notebooks)")
	cmd.Flags().BoolVar(&gonb, "gonb", false, "use the gonb on PATH as the kernel")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w (Jupyter's own arguments go after --)", err)
	})
	return cmd
}

// notebookFolder returns the absolute folder to work in, with the notebooks in it.
func notebookFolder(source fs.FS, dir, checkout string, notes io.Writer) (string, error) {
	originals := filepath.Join(checkout, "notebooks")
	switch {
	case dir != "":
	case checkout != "":
		dir = originals
	default:
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("%w: give a folder with --dir", err)
		}
		dir = filepath.Join(home, "puzzlebook-notebooks")
	}
	dir, err := filepath.Abs(dir)
	if err != nil || dir == originals {
		return dir, err
	}
	kept, err := library.CopyNotebooks(source, dir)
	if err != nil {
		return "", fmt.Errorf("copy the notebooks: %w", err)
	}
	for _, name := range kept {
		fmt.Fprintf(notes, "Kept your %s. To get the shipped version too, rename yours and start again.\n", name)
	}
	return dir, nil
}
