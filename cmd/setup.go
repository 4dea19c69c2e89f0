package cmd

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"puzzlebook/cmd/internal/jupyter"
	"puzzlebook/internal/library"
)

func setupCommands(source fs.FS) []*cobra.Command {
	return append(withNewerGo(source, labCommand(source), installCommand(source)), linkCommand(source))
}

func installCommand(source fs.FS) *cobra.Command {
	var prefix string
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Register the kernel with an existing Jupyter",
		Long: `Register the kernel, named puzzlebook, with an existing Jupyter.
It goes in your Jupyter data folder, or in JUPYTER_DATA_DIR if that is set.
With --prefix it is for all users, and holds the Go modules that their cells need.`,
		Example: "  puzzlebook install\n  puzzlebook install --prefix /usr/local    # for every user, as on a JupyterHub",
		Args:    cobra.NoArgs,
		RunE: interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) error {
			dir, err := install(ctx, source, prefix, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Registered the kernel %q in %s\n", jupyter.KernelName, dir)
			return nil
		}),
	}
	cmd.Flags().StringVar(&prefix, "prefix", "", "register in `DIR`/share/jupyter, for all who use that Jupyter")
	return cmd
}

// install registers the kernel for this user, or under a prefix for all, and returns its folder.
func install(ctx context.Context, source fs.FS, prefix string, notes io.Writer) (string, error) {
	spec, err := thisKernel()
	if err != nil {
		return "", err
	}
	if prefix == "" {
		dataDir, err := jupyter.DataDir()
		if err != nil {
			return "", err
		}
		return spec.Register(dataDir)
	}
	dataDir, err := filepath.Abs(filepath.Join(prefix, "share", "jupyter"))
	if err != nil {
		return "", err
	}
	libraryDir, err := library.Locate(source)
	if err != nil {
		return "", err
	}
	return spec.Share(ctx, dataDir, libraryDir, notes)
}

func linkCommand(source fs.FS) *cobra.Command {
	return &cobra.Command{
		Use:   "link",
		Short: "Make the library importable in the Go module of the current folder",
		Long: `Make the library importable in the Go module of the current folder, by adding to its go.mod and go.sum.
Under stock GoNB, a notebook starts with the cell "!*puzzlebook link".`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := library.Locate(source)
			if err != nil {
				return err
			}
			changed, err := library.Link(dir, ".")
			// A notebook would show the note in red, as if something had gone wrong.
			if inNotebook := os.Getenv("GONB_TMP_DIR") != ""; changed && err == nil && !inNotebook {
				fmt.Fprintln(cmd.ErrOrStderr(), `Updated go.mod. You can now import "puzzlebook/puzzles/pousse" and the rest.`)
			}
			return err
		},
	}
}

// thisKernel describes the running binary, and the checkout if it runs in one.
func thisKernel() (jupyter.Kernel, error) {
	binary, err := os.Executable()
	checkout, _ := library.Checkout()
	return jupyter.Kernel{Binary: binary, Checkout: checkout}, err
}
