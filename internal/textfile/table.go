package textfile

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Doubt names lines that may be data or not. Each reader adds its own way to settle it.
type Doubt struct {
	Lines  []int
	Reason string // about the first
}

func (d *Doubt) Error() string { return fmt.Sprintf("line %d%s", d.Lines[0], d.Reason) }

// A Table is a file's records, sorted out by the rules that all tables follow.
type Table struct {
	Header  Record   // it has no cells if there is none
	Rows    []Record // with any that are in doubt
	Title   []Record
	LeftOut []Record // closing notes, and rows of totals
	Doubt   *Doubt
}

// ReadTable reads a table whose caller knows its headings. Of the first records, findHeader returns which one
// is the header, or -1. With an error, the header is there if it was found.
func ReadTable(text string, separator rune, findHeader func(top []Record) int) (t Table, err error) {
	top, _ := First(Sampled, text, separator) // Rows meets any error again
	top = slices.DeleteFunc(top, func(r Record) bool { return r.IsComment(0) })
	if at := findHeader(top); at >= 0 {
		t.Title, t.Header = top[:at], top[at]
	}
	body := Body{Names: t.Header.Cells, From: t.Header.Line + 1}
	for r, err := range body.Rows(Records(text, separator)) {
		if err != nil {
			return t, err
		}
		t.Rows = append(t.Rows, r.Clone())
	}
	if t.Doubt = body.Doubt(); t.Doubt != nil {
		t.Rows = append(t.Rows, body.Notes...)
		return t, nil
	}
	totals, doubt := Sheet{
		Rows: len(t.Rows), Columns: len(t.Header.Cells),
		Line: func(row int) int { return t.Rows[row].Line },
		Text: func(row, column int) string { return t.Rows[row].Cell(column) },
		Number: func(row, column int) (float64, bool) {
			text := t.Rows[row].Cell(column)
			if !isValue(text) {
				return 0, false
			}
			x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
			return x, err == nil
		},
	}.Totals()
	for _, row := range totals {
		t.LeftOut, t.Rows[row].Cells = append(t.LeftOut, t.Rows[row]), nil
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(r Record) bool { return r.Cells == nil })
	t.LeftOut, t.Doubt = append(t.LeftOut, body.Notes...), doubt
	return t, nil
}

// Sampled is how many records are looked at for a separator, a title and a header.
const Sampled = 200

// A Body tells the rows below a header from what is not data.
type Body struct {
	Names   []string
	From    int // the first line
	KeepAll bool

	Comments, Repeats []int    // the lines of comments, and of the header over again
	Notes             []Record // that close the file
}

// Rows yields the rows of data, trimmed. It holds back what may be a closing note, until a row below shows that it is data.
func (b *Body) Rows(records iter.Seq2[Record, error]) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		spaced := false // every row may have a blank line above it
		for r, err := range records {
			r.AfterBlank, spaced = r.AfterBlank && !spaced, r.AfterBlank
			r.Trim()
			switch {
			case err != nil:
				yield(r, err)
				return
			case r.Line < b.From:
				continue
			case b.KeepAll:
			case r.IsComment(len(b.Names)) && !slices.ContainsFunc(r.Cells[1:], isValue):
				b.Comments = append(b.Comments, r.Line)
				continue
			case len(b.Names) > 1 && slices.Equal(r.Cells, b.Names):
				b.Repeats = append(b.Repeats, r.Line)
				continue
			case b.mayBeNote(r):
				b.Notes = append(b.Notes, r.Clone())
				continue
			}
			for _, held := range b.Notes {
				if !yield(held, nil) {
					return
				}
			}
			if b.Notes = b.Notes[:0]; !yield(r, nil) {
				return
			}
		}
	}
}

// IsComment tells "# checked" from the headings and the data "#", "#id", "#ff0000" and "# 1", in a table so wide.
// Markdown's fence and its rule under a header are comments too.
func (r Record) IsComment(width int) bool {
	rest, found := strings.CutPrefix(r.Cells[0], "#")
	if !found || IsMissing(r.Cells[0]) {
		isRule := len(r.Cells) > 2 && r.Cells[0] == "" && strings.Contains(r.Cells[1], "---") && strings.Trim(r.String(), "-: ") == ""
		return isRule || strings.HasPrefix(r.Cells[0], "```")
	}
	standsApart := strings.IndexAny(rest, " #") == 0 && !isValue(rest)
	return standsApart || len(r.Cells) == 1 && width > 1
}

// IsMissing reports whether text is how a person or a program writes a missing value.
func IsMissing(text string) bool {
	switch text {
	case "NA", "N/A", "n/a", "na", "n.a.", "N.A.", "<NA>", "NaT", "null", "NULL", "None", "nan", `\N`, "#N/A", "#NV", "#N/D",
		"-", "--", "---", "–", "—", "−", ":", ".", "..", "...", "…", "?":
		return true
	}
	// A spreadsheet's errors, in any language: #DIV/0!, #NAME?, #WERT!
	return len(text) > 3 && text[0] == '#' && strings.ContainsAny(text[len(text)-1:], "!?") && text == strings.ToUpper(text)
}

// isValue reports whether text has digits and no letters, as numbers and most dates do, or is a boolean.
func isValue(text string) bool {
	return strings.ContainsFunc(text, unicode.IsDigit) && !strings.ContainsFunc(text, unicode.IsLetter) ||
		strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

func isWords(text string) bool { return text != "" && !isValue(text) && !IsMissing(text) }

const noteWords = " source sources note notes quelle hinweis fuente nota fonte bron källa kilde lähde źródło zdroj kaynak источник 出典 来源 "

// noteLabel reports whether text opens with a few words and a colon, and whether they are a word for "Source" or "Note".
func noteLabel(text string) (labelled, known bool) {
	at := strings.IndexAny(text, ":：")
	if at <= 0 || text[0]-'0' <= 9 || strings.HasPrefix(text[at:], "://") {
		return false, false
	}
	words := strings.Fields(strings.ToLower(text[:at]))
	return len(words) <= 3, len(words) > 0 && strings.Contains(noteWords, " "+words[len(words)-1]+" ")
}

// mayBeNote reports whether a row would not be data, if only such rows came after it.
func (b *Body) mayBeNote(r Record) bool {
	text, alone := r.Cells[0], Used(r.Cells) == 1
	if !alone && !strings.Contains(text, ":") {
		return false
	}
	labelled, known := noteLabel(text)
	standsApart := r.AfterBlank || len(r.Cells) < len(b.Names)
	isProse := len(b.Names) > 1 && strings.Count(text, " ") >= 2 && isWords(text)
	return known || alone && (len(b.Notes) > 0 || standsApart && (labelled || isProse))
}

// Doubt names a closing note that may as well be data, once the rows have been read.
func (b *Body) Doubt() *Doubt {
	for _, r := range b.Notes {
		labelled, known := noteLabel(r.Cell(0))
		first := b.Notes[0]
		isRow := len(r.Cells) == len(b.Names) && slices.ContainsFunc(r.Cells[1:], isValue) && !first.AfterBlank
		words := strings.Split(r.Cells[0], " ")
		isSentence := len(words) > 4 && strings.IndexFunc(words[len(words)-1], unicode.IsUpper) != 0 // and no long name
		isNote := known || first.AfterBlank && (labelled || isSentence)
		isRow = isRow || len(b.Names) < 2 && !known && !first.AfterBlank // in one column, every row stands alone
		if isRow || !isNote && r.Line == first.Line {
			return &Doubt{[]int{r.Line}, fmt.Sprintf(", %.40q, may be a note or data", r.Cells[0])}
		}
	}
	return nil
}
