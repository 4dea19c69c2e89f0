package widget

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/protocol/pipe"
)

const (
	// How long a view's script has to answer, in a front end that may have widgets and in any other.
	longTimeout  = 15 * time.Second
	shortTimeout = 3 * time.Second

	maxPrinted = 10_000 // characters, for one picture
)

const (
	runAgain   = " Run the cell again to move the controls."
	neverDrawn = "This view was not drawn: its cell has failed, has exited early, or is a test."
	crashed    = "This view has stopped." + runAgain
	rolledBack = "The cell failed, so your variables do not have these moves. Run it again, and press Resume."
)

var tooManyViews = fmt.Sprintf("Only the last %d views stay live.%s", pipe.MaxViews, runAgain)

// A Cell is one run of a cell. It reads the metadata of JupyterLab's request to run it.
type Cell struct {
	ID      string   `json:"cellId"`
	Deleted []string `json:"deletedCells"` // since the last request
	Source  string   `json:"-"`
	Publish Publish  `json:"-"` // must work after the cell has ended

	games      []*view
	background func(pipe.CommValue) // reaches a program that outlives the cell, and is nil for any other
	drawing    string               // the ID of the view that it last began to draw
	printed    string               // by it since then
}

// CellStarted ends the views that the cell has from its last run, and those of deleted cells.
func (h *Hub) CellStarted(c *Cell) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.end("", func(v *view) bool {
		sameCell := c.ID != "" && v.cell.ID == c.ID
		return sameCell || slices.Contains(c.Deleted, v.cell.ID)
	})
}

// CellEnded turns the views that nothing serves any more into still pictures.
func (h *Hub) CellEnded(c *Cell, failed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.end("", func(v *view) bool { return v.cell == c && !v.screen.Lasting })
	if c.background == nil {
		h.end(neverDrawn, func(v *view) bool { return v.cell == c })
	}
	for _, game := range c.games {
		if failed && game.played {
			game.note = rolledBack
			game.display(game.outputs())
		}
	}
}

// FromCell handles a value that a cell's program sent to an address.
func (h *Hub) FromCell(c *Cell, value pipe.CommValue, reply func(pipe.CommValue)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch text, _ := value.Value.(string); value.Address {
	case pipe.AddressOpen, pipe.AddressUpdate, pipe.AddressClose:
		var screen pipe.Screen
		if json.Unmarshal([]byte(text), &screen) == nil {
			h.show(value.Address, &view{cell: c, screen: screen, reply: reply})
		}
	case pipe.AddressSaved:
		c.background = reply
		h.release(c)
	case pipe.AddressDrawing:
		c.drawing, c.printed = text, ""
	case pipe.AddressPrinted:
		if len(c.printed) < 4*maxPrinted {
			c.printed += text
		}
	case pipe.AddressExited:
		h.exited(c)
	}
}

func (h *Hub) show(address string, sent *view) {
	switch v := h.find(sent.screen.ID); {
	case address == pipe.AddressOpen && sent.screen.Lasting:
		h.openSliders(sent)
	case address == pipe.AddressOpen:
		h.openGame(sent)
	case v == nil:
	case address == pipe.AddressUpdate:
		h.take(v, sent.screen)
		v.redraw(sent.screen.Picture != nil)
	default:
		h.take(v, sent.screen)
		h.remove(v, v.outputs())
	}
}

func (h *Hub) take(v *view, screen pipe.Screen) {
	v.screen = screen
	if screen.Picture != nil {
		v.picture, v.printed = screen.Picture, v.cell.takePrinted()
	}
	if screen.Record != nil {
		v.played, v.note = true, ""
		if err := h.records.save(v); err != nil {
			v.note = "This game cannot be kept for resuming: " + err.Error()
		}
	}
}

func (c *Cell) takePrinted() string {
	text := clip.Text(strings.TrimRight(c.printed, "\n"), maxPrinted)
	c.printed = ""
	return text
}

func (h *Hub) openSliders(v *view) {
	lasting := slices.DeleteFunc(slices.Clone(h.views), func(other *view) bool { return !other.screen.Lasting })
	if len(lasting) >= pipe.MaxViews {
		h.end(tooManyViews, func(other *view) bool { return other == lasting[0] })
	}
	h.open(v, longTimeout)
}

func (h *Hub) openGame(v *view) {
	h.end("", func(other *view) bool { return !other.screen.Lasting })
	v.game = len(v.cell.games)
	v.cell.games = append(v.cell.games, v)
	if h.widgetsWork {
		h.open(v, longTimeout)
	} else {
		h.open(v, shortTimeout)
	}
}

func (h *Hub) open(v *view, timeout time.Duration) {
	h.views = append(h.views, v)
	v.open()
	v.timer = time.AfterFunc(timeout, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.find(v.screen.ID) == v && !v.live {
			h.giveUp(v)
		}
	})
}

// release ends a cell's program once it has no view left to serve.
func (h *Hub) release(c *Cell) {
	if c.background != nil && !slices.ContainsFunc(h.views, func(v *view) bool { return v.cell == c }) {
		c.background(pipe.CommValue{Address: pipe.AddressEnd})
	}
}

// exited ends the views of a program that has gone, with what it printed last.
func (h *Hub) exited(c *Cell) {
	// Of Go's report of a crash, the cause is enough.
	for _, stacks := range []string{"\n\ngoroutine ", "\n\nruntime stack:"} {
		c.printed, _, _ = strings.Cut(c.printed, stacks)
	}
	if v := h.find(c.drawing); v != nil && c.printed != "" {
		v.printed = c.takePrinted()
	}
	h.end(crashed, func(v *view) bool { return v.cell == c })
}
