// Package play runs games by clicks, inside a cell. It turns the
// actions of a board's controls into calls on a game, and the game into HTML.
package play

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/console"
)

// A Controller is a game with what its player has picked and been told.
type Controller interface {
	// PlayTyped plays the game by typing.
	PlayTyped(ctx context.Context, c console.Console) error

	// still draws the game without its buttons, and names its kind.
	still() (kind string, f draw.Figure)
	// controls draws the game with its buttons. It is empty if the game is too large for them.
	controls() draw.Figure
	// press carries out an action, and returns the reply to it.
	press(verb, argument string) (reply string, err error)
	// work returns what the computer has to do now, or nil.
	work() job

	// record says how the game stands.
	record() record
	// restoreExtras takes up what the game itself does not hold, from a record that ends where it stands.
	restoreExtras(r record)
	// resume brings the game to the end of a record that has the same start.
	resume(r record) error
}

// A job runs beside the clicks, and must not touch its controller. Unless it has
// been cancelled, the function that it returns is called to change the controller.
type job func(ctx context.Context) (finish func() (reply string, err error))

// ErrNoClicks says that the game has to be typed.
var ErrNoClicks = errors.New("clicks are not to be had")

var (
	doneButton = draw.Button{Label: "Done", Action: "done", Key: "Shift-Enter"}
	errUnknown = errors.New("this board has no such control")
)

// Click plays until the player is done or ctx ends, and leaves a still picture.
func Click(ctx context.Context, kernel *pipe.Client, t Controller) error {
	if t.controls().HTML == "" {
		return ErrNoClicks
	}
	s := session{kernel: kernel, controller: t, id: pipe.NewID(), opening: t.record()}
	if err := s.send(pipe.AddressOpen); err != nil {
		return err
	}
	events := receive(kernel)
	select {
	case event := <-events:
		earlier, ready := strings.CutPrefix(event, pipe.EventReady)
		if !ready {
			return ErrNoClicks
		}
		s.readRecords(earlier)
		for s.send(pipe.AddressUpdate) == nil && s.turn(ctx, events) {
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
	kernel     *pipe.Client
	controller Controller
	id         string
	reply      string

	opening record  // how the game stood when play began
	changed bool    // that has been left
	offer   *record // an earlier game that can be resumed
	midway  bool
	others  []record
}

// turn waits for one action or for the computer, and reports whether play goes on.
func (s *session) turn(ctx context.Context, events <-chan string) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	finished := make(chan func() (string, error), 1)
	if work := s.controller.work(); work != nil {
		go func() { finished <- work(ctx) }()
	}
	select {
	case event, open := <-events:
		verb, argument, _ := strings.Cut(strings.TrimPrefix(event, pipe.EventAction), " ")
		if !open || verb == doneButton.Action {
			return false
		}
		s.reply = sentence(s.press(verb, argument))
	case finish := <-finished:
		if ctx.Err() == nil {
			s.reply = cmp.Or(sentence(finish()), s.reply)
		}
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func (s *session) press(verb, argument string) (string, error) {
	if verb == resumeButton.Action && s.offer != nil {
		return s.resume()
	}
	return s.controller.press(verb, argument)
}

// sentence returns the reply, or else the error as a sentence.
func sentence(reply string, err error) string {
	if err == nil {
		return reply
	}
	first, size := utf8.DecodeRuneInString(err.Error())
	return "✗ " + string(unicode.ToUpper(first)) + strings.TrimSuffix(err.Error()[size:], ".") + "."
}

const keysNote = "Other cells wait until you press Done. On the board, arrow keys move, Enter presses, " +
	"Shift-Enter is Done and Escape leaves."

func (s *session) send(address string) error {
	now := s.controller.record()
	now.Midway, now.Others = s.midway, s.others
	s.changed = s.changed || now.End != s.opening.End || !now.endsLike(s.opening)
	kind, still := s.controller.still()
	still = draw.Frame(kind, draw.Stack(still, s.rebuildingLines(now)))
	live := draw.Frame(kind, draw.Stack(s.offerRow(), s.controller.controls(), draw.Reply(s.reply), draw.Note(keysNote)))
	screen := pipe.Screen{ID: s.id, Live: live.HTML, Still: still.HTML, Text: still.Text}
	if s.changed { // until then, the earlier game stays on disk
		screen.Record = now.encode()
	}
	return s.kernel.SendScreen(address, screen)
}
