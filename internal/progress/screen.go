package progress

import (
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"puzzlebook/internal/protocol/pipe"
)

func findScreen() screen {
	if pipe.InNotebook() {
		// An ID that an earlier cell used would update that cell's output.
		return notebook{id: fmt.Sprintf("progress-%016x", rand.Uint64()), show: showInNotebook}
	}
	stderr := int(os.Stderr.Fd())
	if !term.IsTerminal(stderr) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	columns, _, err := term.GetSize(stderr)
	if err != nil || columns <= 0 {
		columns = 80
	}
	return terminal{os.Stderr, columns}
}

// line is the status as one line of text.
func (s status) line() string {
	const width = 20
	label := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s.label)
	if s.fraction < 0 {
		return label + ": " + s.detail
	}
	filled := int(s.fraction * width)
	return fmt.Sprintf("%s [%s%s] %s", label, strings.Repeat("#", filled), strings.Repeat(".", width-filled), s.detail)
}

type terminal struct {
	out     io.Writer
	columns int
}

const eraseLine = "\r\x1b[K"

func (t terminal) draw(s status) {
	// A line that wraps cannot be erased. Its end matters most.
	line := []rune(s.line())
	fmt.Fprint(t.out, eraseLine, string(line[max(0, len(line)-t.columns+1):]))
}

func (t terminal) erase() { fmt.Fprint(t.out, eraseLine) }

type notebook struct {
	id   string
	show func(pipe.Display)
}

func (n notebook) draw(s status) {
	bar := ""
	if s.fraction >= 0 {
		const track = "display:inline-block;width:240px;height:8px;margin-right:10px;border-radius:4px;" +
			"background-color:rgba(128,128,128,0.25)"
		fill := fmt.Sprintf("display:block;width:%.1f%%;height:8px;border-radius:4px;background-color:#2b8ccc", 100*s.fraction)
		bar = `<span style="` + track + `"><span style="` + fill + `"></span></span>`
	}
	page := fmt.Sprintf(`<div><span style="margin-right:10px">%s</span> %s%s</div>`, html.EscapeString(s.label), bar, s.detail)
	d := pipe.Display{DisplayID: n.id, Data: pipe.Bundle{"text/html": page, "text/plain": s.line()}}
	if pipe.OurKernel() {
		d.Metadata = pipe.Bundle{KeyUnfinished: s.stopped()}
	}
	n.show(d)
}

// KeyUnfinished is where a bar's metadata holds the text that the kernel shows in its place
// if the program ends without erasing it, as on an interrupt.
const KeyUnfinished = "puzzlebook/unfinished"

func (s status) stopped() string {
	if s.fraction < 0 {
		return s.label + ": stopped with " + s.detail
	}
	return fmt.Sprintf("%s: stopped at %d%%", s.label, int(100*s.fraction))
}

// erase empties the output, as the protocol cannot remove one.
func (n notebook) erase() {
	n.show(pipe.Display{DisplayID: n.id, Data: pipe.Bundle{"text/plain": ""}})
}

func showInNotebook(d pipe.Display) {
	if client, err := pipe.Open(); err == nil {
		_ = client.Show(d) // the work matters more than its bar
	}
}
