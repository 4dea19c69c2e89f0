// Worker runs a session for a kernel that an older Go has built. See package relay.
package main

import (
	"log"
	"os"
	"os/signal"
	"syscall"

	"puzzlebook/kernel/internal/host/relay"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: worker LIBRARY-FOLDER")
	}
	// It ends when its input does, and has a build folder to remove first.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE, syscall.SIGINT)
	if err := relay.Work(os.Args[1], os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
