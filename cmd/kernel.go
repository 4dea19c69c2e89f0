package cmd

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"puzzlebook/internal/library"
	"puzzlebook/kernel"
)

func kernelCommands(source fs.FS) []*cobra.Command {
	var connectionFile string
	command := &cobra.Command{
		Use:    "kernel --connection-file FILE",
		Short:  "Run the Jupyter kernel (Jupyter does this for you)",
		Hidden: true,
		// Some clients, such as `jupyter run`, pass their own arguments on to the kernel.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if connectionFile == "" {
				return errors.New("the kernel needs --connection-file, which Jupyter gives it: see puzzlebook install")
			}
			dir, err := library.Locate(source)
			if err != nil {
				return err
			}
			return kernel.Serve(cmd.Context(), connectionFile, dir)
		},
	}
	command.Flags().StringVar(&connectionFile, "connection-file", "", "the file in which Jupyter names the ports and the key")
	return []*cobra.Command{command}
}
