package cmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"puzzlebook/cmd/internal/rebuild"
	"puzzlebook/internal/library"
	"puzzlebook/kernel"
)

// rebuildWait leaves a kernel time to start within the minute that Jupyter's clients allow.
const rebuildWait = 40 * time.Second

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
			return serveKernel(cmd.Context(), source, connectionFile)
		},
	}
	command.Flags().StringVar(&connectionFile, "connection-file", "", "the file in which Jupyter names the ports and the key")
	return []*cobra.Command{command}
}

// serveKernel hands over to a kernel built by a newer Go, if there is such a Go. A build that
// takes longer than Jupyter would wait goes on beside this kernel, for its next start.
func serveKernel(ctx context.Context, source fs.FS, connectionFile string) error {
	locate := func() (string, error) { return library.Locate(source) }
	dir, err := locate()
	if err != nil {
		return err
	}
	onPath, newer := rebuild.NewerGo(dir)
	if !newer {
		return kernel.Serve(ctx, connectionFile, locate, "")
	}
	var building sync.WaitGroup
	defer building.Wait()
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // it is meant for a cell, and none runs yet
	var program string
	built := make(chan error, 1)
	building.Go(func() {
		var err error
		program, err = onPath.Build(ctx, source, func() {})
		built <- err
	})
	var notice string
	select {
	case err := <-built:
		if ctx.Err() != nil {
			return nil
		}
		if err == nil {
			err = rebuild.Exec(program)
		}
		notice = onPath.Failure(err)
	case <-time.After(rebuildWait):
		notice = fmt.Sprint(onPath, " is new to this kernel, which is being compiled for it. This happens once. "+
			"To use what is new in the language, restart the kernel in a minute or two.")
	}
	return kernel.Serve(ctx, connectionFile, locate, notice)
}

// withNewerGo has commands that read cells, or that register the kernel, first hand over to
// a build of themselves by the Go on PATH, if that is newer.
func withNewerGo(source fs.FS, commands ...*cobra.Command) []*cobra.Command {
	handOver := interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		dir, _ := library.Locate(source) // a command that needs it reports the error
		onPath, newer := rebuild.NewerGo(dir)
		if !newer {
			return nil
		}
		program, err := onPath.Build(ctx, source, func() {
			fmt.Fprintf(cmd.ErrOrStderr(), "Compiling Puzzlebook for %s. This happens once, and may take a minute or two.\n", onPath)
		})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			err = rebuild.Exec(program)
		}
		fmt.Fprintln(cmd.ErrOrStderr(), onPath.Failure(err))
		return nil
	})
	for _, command := range commands {
		command.PreRunE = handOver
	}
	return commands
}
