package kernel

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"puzzlebook/kernel/internal/host/editor"
	"puzzlebook/kernel/internal/host/gotool"
	"puzzlebook/kernel/internal/host/server"
	"puzzlebook/kernel/internal/host/session"
	"puzzlebook/kernel/internal/host/widget"
	"puzzlebook/kernel/internal/host/wire"
)

// Serve runs a Jupyter kernel on the channels that connectionFile names. Cells run in the current
// folder, and import Puzzlebook from the module that locate returns. That is called again before packages are
// compiled, to make the module again if it has been deleted. A notice, unless empty, is shown under the first cell.
//
// SIGINT interrupts the running cell. Serve returns when a client asks for a shutdown, ctx ends,
// SIGTERM or SIGHUP arrives, or the Jupyter that started the kernel has gone.
func Serve(ctx context.Context, connectionFile string, locate func() (libraryDir string, err error), notice string) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGPIPE) // a log that nobody reads must not end the kernel
	defer signal.Stop(signals)
	orphaned := watchJupyter()

	config, err := wire.ReadConfig(connectionFile)
	if err != nil {
		return err
	}
	libraryDir, err := locate()
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	logger := log.New(os.Stderr, "puzzlebook kernel: ", 0)
	conn, err := wire.Listen(config, logger)
	if err != nil {
		return err
	}
	defer conn.Close()
	cells, err := openSession(libraryDir, dir, func() error {
		_, err := locate()
		return err
	})
	if err != nil {
		return err
	}
	help := editor.New(cells, session.Commands(), gotool.EditorTools{})
	kernel := server.New(conn, server.Parts{
		Cells: cells, IsComplete: session.IsComplete, Editor: help, Widgets: widget.NewHub(dir, os.Getenv("JPY_SESSION_NAME")),
		Notice: notice, Log: logger,
	})
	go func() {
		for tick := time.Tick(time.Second); ; {
			select {
			case received := <-signals:
				if received == os.Interrupt {
					kernel.Interrupt()
				}
			case <-tick:
				if orphaned() {
					stop()
				}
			case <-ctx.Done():
				return
			}
		}
	}()
	kernel.Run(ctx)
	help.Close()
	return cells.Close()
}

// watchJupyter returns a function that reports whether the Jupyter that started this process has ended.
func watchJupyter() func() bool {
	jupyter, err := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	gone := func() bool { return errors.Is(syscall.Kill(jupyter, 0), syscall.ESRCH) }
	switch {
	case err != nil || jupyter <= 0 || gone(): // started by hand, or in a container that cannot see Jupyter
		return func() bool { return false }
	case jupyter == os.Getppid():
		return func() bool { return jupyter != os.Getppid() } // true of a zombie too
	}
	return gone
}
