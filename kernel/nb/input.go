package nb

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"puzzlebook/internal/pipe"
	"puzzlebook/puzzles/console"
)

// Input asks for one line in the notebook's input box, or on the terminal, and
// returns it without its line end. The error is [io.EOF] when input has ended
// or nobody can answer, as under nbconvert.
func Input(prompt string) (string, error) {
	asking.Lock()
	defer asking.Unlock()
	if nobodyCanAnswer() {
		return "", io.EOF
	}
	client, err := pipe.Open()
	if err != nil {
		return terminal().Ask(prompt)
	}
	if err := errors.Join(client.Sync(), client.RequestInput(prompt)); err != nil {
		return "", err
	}
	return answers().Ask("")
}

var (
	asking sync.Mutex
	// Each buffers standard input, so there is only ever one of each.
	terminal = sync.OnceValue(func() console.Console { return console.New(os.Stdin, os.Stdout) })
	answers  = sync.OnceValue(func() console.Console { return console.New(os.Stdin, io.Discard) })
)

func nobodyCanAnswer() bool { return pipe.InNotebook() && os.Getenv(pipe.EnvNoInput) == "1" }

// Console returns the console for a typed game. In a notebook it draws
// positions as Show does and asks as Input does.
func Console() console.Console {
	if !pipe.InNotebook() {
		return terminal()
	}
	return notebook{}
}

type notebook struct{}

func (notebook) Say(text string) { fmt.Print(text) }

func (notebook) Ask(prompt string) (string, error) { return Input(strings.TrimLeft(prompt, "\n")) }

func (n notebook) Draw(position any, text string) {
	data, err := bundle(position)
	if err != nil || len(data) == 1 {
		n.Say(text)
		return
	}
	data[mimeText] = text
	if err := display(pipe.Display{Data: data}); err != nil {
		fail(err)
	}
}
