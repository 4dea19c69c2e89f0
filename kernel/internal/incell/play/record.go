package play

import (
	"encoding/json"
	"fmt"
	"slices"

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

	// A notebook's own game has its picture for a position. These tell it however that is worded, and whatever that hides.
	Type, StartData, EndData string `json:",omitempty"`
	Midway                   bool   `json:",omitempty"` // code may have moved it on from an earlier record

	// These are empty if there is nothing to resume.
	Summary string // such as "3 moves"
	Code    string // the line of Go that rebuilds the game

	Others []record `json:",omitempty"` // the cell's last games that had other starts
}

const maxOthers = 3

func (r record) startsLike(other record) bool {
	return r.Start == other.Start || r.StartData != "" && r.StartData == other.StartData
}

func (r record) endsLike(other record) bool {
	if r.EndData != "" && other.EndData != "" {
		return r.EndData == other.EndData
	}
	return r.End == other.End
}

func (r record) encode() json.RawMessage {
	r.Version = recordVersion
	text, _ := json.Marshal(r) // it holds only plain values
	return text
}

// decodeRecords returns a record and its Others, or nothing.
func decodeRecords(text json.RawMessage) []record {
	var r record
	if json.Unmarshal(text, &r) != nil || r.Version != recordVersion {
		return nil
	}
	all := append([]record{r}, r.Others...)
	all[0].Others = nil
	return all
}

var resumeButton = draw.Button{Label: "Resume", Action: "resume"}

// readRecords takes what the kernel has kept of earlier games, as a [pipe.Earlier] in JSON.
func (s *session) readRecords(text string) {
	var earlier pipe.Earlier
	if json.Unmarshal([]byte(text), &earlier) != nil {
		return
	}
	inCell := decodeRecords(earlier.InCell)
	all := slices.Concat(inCell, decodeRecords(earlier.Latest))
	if i := slices.IndexFunc(all, s.opening.endsLike); i >= 0 {
		s.controller.restoreExtras(all[i])
		s.midway = all[i].Midway || all[i].End != s.opening.End // which may be more than a rewording
	} else if i := slices.IndexFunc(all, s.opening.startsLike); i >= 0 {
		s.midway = all[i].Midway
	} else {
		s.midway = slices.ContainsFunc(all, func(r record) bool { return r.Type != "" && r.Type == s.opening.Type })
	}
	for _, r := range inCell {
		switch isSame := r.startsLike(s.controller.record()); {
		case r.Code == "":
		case isSame && !r.endsLike(s.opening):
			s.offer = &r
		case !isSame && len(s.others) < maxOthers:
			s.others = append(s.others, r)
		}
	}
}

// resume takes up the offer. A game that it replaces is offered in its turn, so that a stray click loses nothing.
func (s *session) resume() (string, error) {
	offered, replaced := *s.offer, s.controller.record()
	if err := s.controller.resume(offered); err != nil {
		return "", err
	}
	s.offer = nil
	if !replaced.endsLike(s.opening) && replaced.Code != "" && s.controller.record().End == offered.End {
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
	if now.Code != "" && s.midway {
		const label = "If code has made moves since your earlier clicks, this line cannot rebuild the game. Otherwise it can:"
		lines = append(lines, draw.Code(label, now.Code))
	} else if now.Code != "" {
		lines = append(lines, draw.Code("To rebuild this game:", now.Code))
	}
	if s.offer != nil {
		lines = append(lines, draw.Code(fmt.Sprintf("To rebuild the earlier game (%s):", s.offer.Summary), s.offer.Code))
	}
	return draw.Stack(lines...)
}
