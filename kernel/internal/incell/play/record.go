package play

import (
	"encoding/json"
	"fmt"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/incell/draw"
)

const recordVersion = 1

// A record is a game as the kernel keeps it on disk, for the same cell to resume after a restart.
type record struct {
	Version  int
	Start    string   // the kind of game and its board. A game resumes only from a record with the same start
	Moves    []string `json:",omitempty"` // where End alone is not enough to resume from
	End      string   // the position
	Computer string   `json:",omitempty"` // the side that it plays

	// These are empty if there is nothing to resume.
	Summary string // such as "3 moves"
	Code    string // the line of Go that rebuilds the game
}

func (r record) encode() json.RawMessage {
	r.Version = recordVersion
	text, _ := json.Marshal(r) // it holds only strings and a number
	return text
}

func decodeRecord(text json.RawMessage) (r record, ok bool) {
	err := json.Unmarshal(text, &r)
	return r, err == nil && r.Version == recordVersion
}

var resumeButton = draw.Button{Label: "Resume", Action: "resume"}

// readRecords takes what the kernel has kept of earlier games, as a [pipe.Earlier] in JSON.
func (s *session) readRecords(text string) {
	var earlier pipe.Earlier
	if json.Unmarshal([]byte(text), &earlier) != nil {
		return
	}
	for _, kept := range []json.RawMessage{earlier.InCell, earlier.Latest} {
		if r, ok := decodeRecord(kept); ok && r.End == s.opening {
			s.controller.restoreExtras(r)
			break
		}
	}
	if r, ok := decodeRecord(earlier.InCell); ok && r.Code != "" && r.Start == s.controller.record().Start && r.End != s.opening {
		s.offer = &r
	}
}

// resume takes up the offer. A game that it replaces is offered in its turn, so that a stray click loses nothing.
func (s *session) resume() (string, error) {
	offered, replaced := *s.offer, s.controller.record()
	if err := s.controller.resume(offered); err != nil {
		return "", err
	}
	s.offer = nil
	if replaced.End != s.opening && replaced.Code != "" && s.controller.record().End == offered.End {
		s.offer = &replaced
	}
	return fmt.Sprintf("Resumed: %s.", offered.Summary), nil
}

// offerRow is always one element, so that the board under it keeps the keyboard when the offer comes or goes.
func (s *session) offerRow() draw.Figure {
	if s.offer == nil {
		return draw.Stack()
	}
	return draw.Stack(draw.Buttons(fmt.Sprintf("This cell has an earlier game: %s.", s.offer.Summary), resumeButton))
}

// rebuildingLines are the Go under a still picture.
func (s *session) rebuildingLines(now record) draw.Figure {
	var lines []draw.Figure
	if now.Code != "" {
		lines = append(lines, draw.Code("To rebuild this game:", now.Code))
	}
	if s.offer != nil {
		lines = append(lines, draw.Code(fmt.Sprintf("To rebuild the earlier game (%s):", s.offer.Summary), s.offer.Code))
	}
	return draw.Stack(lines...)
}
