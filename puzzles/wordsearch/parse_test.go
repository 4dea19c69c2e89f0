package wordsearch

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"puzzlebook/internal/testenv"
)

func asUTF16(text string, order binary.AppendByteOrder) string {
	var raw []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		raw = order.AppendUint16(raw, unit)
	}
	return string(raw)
}

var savedLists = map[string]string{
	"clean":              "cat\ndog\nété\n",
	"BOM and CRLF":       "\ufeffcat\r\ndog\r\nété\r\n",
	"CR":                 "cat\rdog\rété",
	"UTF-16":             asUTF16("\ufeffcat\r\ndog\r\nété\r\n", binary.LittleEndian),
	"big-endian":         asUTF16("\ufeffcat\ndog\nété\n", binary.BigEndian),
	"case and padding":   "  CAT\t\n\n\u00a0Dog \n\nÉTÉ\n\n",
	"unsorted, repeated": "été\ndog\ncat\nDog\n",
	"decomposed":         "cat\ndog\ne\u0301te\u0301\n",
	"one line":           "cat dog été",
	"spreadsheet":        "sep=;\n\"cat\";\"dog\"\n\"été\";\n",
	"numbered":           "Week 3:\n# revise these\n1. cat\n2) dog\n• été\n",
}

func TestWordListsAsPeopleSaveThem(t *testing.T) {
	for name, text := range savedLists {
		list, err := ParseList(text)
		words := list.Words()
		if got := NewDictionary("", words...).Words(); err != nil || !slices.Equal(got, []string{"cat", "dog", "été"}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

var savedBoards = map[string]string{
	"run together":     "cats\norée\nweds\n",
	"one line":         "cats/orée/weds",
	"spaces":           " C A T S\r\n O R É E \r\n W E D S\r\n",
	"tabs":             "c\ta\tt\ts\no\tr\te\u0301\te\nw\te\td\ts",
	"commas":           "\ufeff\"c\",\"a\",\"t\",\"s\"\n,,,\no,r,é,e\nw,e,d,s\n",
	"semicolons":       "My puzzle;;;\n;;;\nc;a;t;s\no;r;é;e\nw;e;d;s\n",
	"empty rows":       "\n\ncats\n\norée\n\nweds\n\n",
	"title":            "Farm animals\ncats\norée\nweds\n",
	"one-word title":   "Animals\ncats\norée\nweds\n",
	"title with colon": "farm:\ncats\norée\nweds\n",
	"UTF-16":           asUTF16("\ufeffcats\r\norée\r\nweds\r\n", binary.LittleEndian),
	"pasted": " Computer has found 3 words.  User has found 0 words. \n\n   0 1 2 3 \n  --------\n" +
		"A| c a t s \nB| o r é e \nC| w e d s \n\nEnter the starting position and the word (or l, s, or x): ",
	"key": "Farm: answer key\n    0  1  2  3\n A [c][a][t] s\n B [o] r  é  e\n C [w] e  d  s\nD day A0 E\n" +
		strings.Repeat("cow A0 S\n", 3000),
	"title with a dash": "Puzzle - 1\ncats\norée\nweds\n",
	"underlined title":  "Farm:\n----\ncats\norée\nweds\n",
	"pasted rows only":  "A| c a t s \nB| o r é e \nC| w e d s \n",
	"labelled cells":    ",1,2,3,4\nA,c,a,t,s\nB,o,r,é,e\nC,w,e,d,s\n",
	"code block":        "```text\ncats\norée\nweds\n```\n",
	"Markdown":          "| c | a | t | s |\n|---|---|---|---|\n| o | r | é | e |\n| w | e | d | s |\n",
}

func TestBoardsAsPeopleSaveThem(t *testing.T) {
	for name, text := range savedBoards {
		if b, err := ParseBoard(text); err != nil || b.Text() != "cats/orée/weds" {
			t.Errorf("%s: got %q, %v", name, b.Text(), err)
		}
	}
}

func TestBadBoardsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"cats\n\nore\nweds\n":         "line 3 has 3 letters, but other rows have 4",
		"cat\nores\nweds\n":           "line 1 has 3 letters",
		"c a t\no r e s\nw e d":       "line 2 has 4 letters",
		"cat/ox/wed":                  "row 2 has 2 letters",
		"c,a,t\no,,e\nw,e,d":          "line 2 has 2 letters",
		"cat\no?e\nwed":               `line 2 holds "?"`,
		"Farm\ncats\nores\nweds":      "could be a title or a row",
		" \n":                         "no letters",
		"cat\nd\x01g":                 "line 2 holds the control character",
		" 0 1\nA a b\nx\n 0 1\nA c d": "line 4 starts a second board",
		"PK\x03\x04":                  "save it as plain text",
		strings.Repeat("a", 1001):     "1,000×1,000",
		strings.Repeat("a\n", 5000):   "1,000×1,000",
	} {
		if _, err := ParseBoard(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.30q gave %v, want %q", text, err, cause)
		}
	}
}

func TestBoardsPasteBackInBothForms(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {1, 7}, {7, 1}, {2, 2}, {10, 10}, {30, 12}, {3, 120}} {
		b := testenv.Must(NewBoardOfSize(5, size[0], size[1]))
		for _, text := range []string{b.Text(), b.String()} {
			if again, err := ParseBoard(text); again.Text() != b.Text() {
				t.Errorf("%v: got %.40q, %v from\n%s", size, again.Text(), err, text)
			}
		}
	}
}

func TestOversizeFileIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.txt")
	if err := errors.Join(os.WriteFile(path, nil, 0o644), os.Truncate(path, maxBytes+1)); err != nil {
		t.Fatal(err)
	}
	_, err := LoadDictionary(path)
	if !errors.Is(err, ErrIllegal) || !strings.Contains(err.Error(), "huge.txt: the text is over the limit of 64 MB") {
		t.Errorf("got %v", err)
	}
}
