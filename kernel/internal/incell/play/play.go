// Package play runs the three games by clicks, inside a cell. It turns the
// actions of a board's controls into calls on a game, and the game into HTML.
package play

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlebook/internal/base/pipe"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/console"
)

// A Table is a game with what its player has picked and been told.
type Table interface {
	// Type plays the game by typing.
	Type(ctx context.Context, c console.Console) error

	game() any
	// controls draws the game with its buttons. It is empty if the game is too large for them.
	controls() draw.Figure
	// press carries out an action, and returns the reply to it.
	press(verb, argument string) (reply string, err error)
	// work returns what the computer has to do now, or nil.
	work() job
}

// A job runs beside the clicks, and must not touch its table. Unless it has
// been cancelled, the function that it returns is called to change the table.
type job func(ctx context.Context) (finish func() (reply string, err error))

// ErrNoClicks says that the game has to be typed.
var ErrNoClicks = errors.New("clicks are not to be had")

var (
	doneButton = draw.Button{Label: "Done", Action: "done", Key: "Shift-Enter"}
	errUnknown = errors.New("this board has no such control")
)

// Click plays until the player is done or ctx ends, and leaves a still picture.
func Click(ctx context.Context, kernel *pipe.Client, t Table) error {
	if t.controls().HTML == "" {
		return ErrNoClicks
	}
	s := session{kernel: kernel, table: t}
	if err := s.send(pipe.AddressOpen); err != nil {
		return err
	}
	events := receive(kernel)
	select {
	case event := <-events:
		if event != pipe.EventReady {
			return ErrNoClicks
		}
		for s.turn(ctx, events) && s.send(pipe.AddressUpdate) == nil {
			continue
		}
	case <-ctx.Done():
	}
	if err := s.send(pipe.AddressClose); err != nil {
		return err
	}
	for range events { // so that the next board hears none of this one's clicks
		continue
	}
	return nil
}

// receive passes on the events of one board, until it is closed.
func receive(kernel *pipe.Client) <-chan string {
	events := make(chan string)
	go func() {
		defer close(events)
		for {
			value, err := kernel.Receive(pipe.AddressEvent)
			event, _ := value.(string)
			if err != nil || event == pipe.EventClosed {
				return
			}
			events <- event
		}
	}()
	return events
}

type session struct {
	kernel *pipe.Client
	table  Table
	reply  string
}

// turn waits for one action or for the computer, and reports whether play goes on.
func (s *session) turn(ctx context.Context, events <-chan string) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	finished := make(chan func() (string, error), 1)
	if work := s.table.work(); work != nil {
		go func() { finished <- work(ctx) }()
	}
	select {
	case event, open := <-events:
		verb, argument, _ := strings.Cut(strings.TrimPrefix(event, pipe.EventAction), " ")
		if !open || verb == doneButton.Action {
			return false
		}
		s.reply = say(s.table.press(verb, argument))
	case finish := <-finished:
		if ctx.Err() == nil {
			s.reply = say(finish())
		}
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// say makes a sentence of an error.
func say(reply string, err error) string {
	if err == nil {
		return reply
	}
	first, size := utf8.DecodeRuneInString(err.Error())
	return "✗ " + string(unicode.ToUpper(first)) + strings.TrimSuffix(err.Error()[size:], ".") + "."
}

func (s *session) send(address string) error {
	kind, still := draw.Of(s.table.game(), nil)
	live := draw.Stack(s.table.controls(), draw.Reply(s.reply),
		draw.Note("Other cells wait until you press Done, or Shift-Enter. Arrow keys move, Enter presses, Escape leaves the board."))
	screen, err := json.Marshal(pipe.Screen{Live: draw.Frame(kind, live).HTML, Still: draw.Frame(kind, still).HTML, Text: still.Text})
	if err != nil {
		return err
	}
	return s.kernel.Send(address, string(screen))
}
