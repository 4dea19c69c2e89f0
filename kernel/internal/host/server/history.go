package server

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"puzzlebook/kernel/internal/host/wire"
)

const (
	historyCells = 10_000
	historyBytes = 8 << 20
	// thisSession is the number of the only session: history is not kept across restarts.
	thisSession = 1
)

type entry struct {
	count        int
	code, result string
}

// history holds the latest cells.
type history struct {
	mu      sync.Mutex
	entries []entry
	size    int
}

func (h *history) add(count int, code string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.entries = append(h.entries, entry{count: count, code: code})
	h.size += len(code)
	for len(h.entries) > 1 && h.overLimit() {
		h.size -= len(h.entries[0].code) + len(h.entries[0].result)
		h.entries[0] = entry{}
		h.entries = h.entries[1:]
	}
}

func (h *history) overLimit() bool { return len(h.entries) > historyCells || h.size > historyBytes }

// setResult records the value of the last cell that was added.
func (h *history) setResult(result string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.entries[len(h.entries)-1].result = result
	h.size += len(result)
}

type historyRequest struct {
	Access               string `json:"hist_access_type"`
	Output, Unique       bool
	Session, Start, Stop int
	N                    *int
	Pattern              string
}

func (h *history) answer(m *wire.Message) (object, error) {
	request := historyRequest{Pattern: "*"}
	if err := parse(m, &request); err != nil {
		return nil, err
	}
	h.mu.Lock()
	entries := slices.Clone(h.entries)
	h.mu.Unlock()
	entries, err := request.choose(entries)
	if err != nil {
		return nil, err
	}
	rows := [][]any{}
	for _, e := range entries {
		var cell any = e.code
		switch {
		case request.Output && e.result == "":
			cell = []any{e.code, nil}
		case request.Output:
			cell = []any{e.code, e.result}
		}
		rows = append(rows, []any{thisSession, e.count, cell})
	}
	return object{"history": rows}, nil
}

func (r historyRequest) choose(entries []entry) ([]entry, error) {
	switch r.Access {
	case "range":
		return slices.DeleteFunc(entries, func(e entry) bool {
			otherSession := r.Session != 0 && r.Session != thisSession
			pastStop := r.Stop > 0 && e.count >= r.Stop
			return otherSession || e.count < r.Start || pastStop
		}), nil
	case "search":
		glob := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(r.Pattern))
		pattern, err := regexp.Compile("(?s)^" + glob + "$")
		if err != nil {
			return nil, fmt.Errorf("history pattern %q: %w", r.Pattern, err)
		}
		latest := map[string]int{}
		for _, e := range entries {
			latest[e.code] = e.count
		}
		entries = slices.DeleteFunc(entries, func(e entry) bool {
			duplicate := r.Unique && latest[e.code] != e.count
			return duplicate || !pattern.MatchString(e.code)
		})
	case "tail":
	default:
		return nil, fmt.Errorf("hist_access_type %q is not range, tail or search", r.Access)
	}
	if r.N != nil && *r.N >= 0 && *r.N < len(entries) {
		entries = entries[len(entries)-*r.N:]
	}
	return entries, nil
}
