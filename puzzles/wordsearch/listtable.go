package wordsearch

import (
	"slices"
	"strings"
	"unicode"

	"puzzlebook/internal/number"
	"puzzlebook/internal/textfile"
)

// What the name of a table's column says of it.
const (
	unknownColumn = iota
	wordColumn
	clueColumn
	otherColumn
)

// columnNames has the names of each kind of column, between spaces.
var columnNames = [...]string{
	wordColumn: "word words term terms answer answers vocabulary vocab spelling keyword" +
		" mot mots palabra palabras wort woord parola palavra kelime слово",
	clueColumn: "clue clues definition definitions hint hints meaning description question translation" +
		" indice définition pista definición hinweis bedeutung omschrijving definizione dica ipucu подсказка",
	otherColumn: "# no nr id number rank count frequency freq length level category topic unit week notes",
}

func columnKind(name string) int {
	name = spell(strings.Trim(name, " *:.\""))
	kind := slices.IndexFunc(columnNames[:], func(names string) bool { return slices.Contains(strings.Fields(names), name) })
	return max(kind, unknownColumn)
}

func findColumn(header textfile.Record, kind int) int {
	return slices.IndexFunc(header.Cells, func(name string) bool { return columnKind(name) == kind })
}

func isHeader(row textfile.Record) bool {
	return findColumn(row, wordColumn) >= 0 && (findColumn(row, clueColumn) >= 0 || findColumn(row, otherColumn) >= 0)
}

// readTable reads the text as a table with a word in each row, if it is one.
func (r *listReader) readTable() bool {
	const maxTitleLines = 5
	comma, text := textfile.Separator(r.text)
	top, _ := textfile.First(maxTitleLines+1, text, comma)
	if !slices.ContainsFunc(top, func(row textfile.Record) bool { return len(row.Cells) > 1 }) {
		return false
	}
	t, err := textfile.ReadTable(text, comma, func(top []textfile.Record) int {
		return slices.IndexFunc(top[:min(len(top), maxTitleLines+1)], isHeader)
	})
	t.Rows = slices.DeleteFunc(t.Rows, func(row textfile.Record) bool {
		isHeading := row.From(1, comma) == "" && isSkipped(row.Cell(0))
		return isHeading || strings.HasPrefix(row.Cell(0), "#") || isMadeOf(row.String(), "-=:_")
	})
	isClued := func(row textfile.Record) bool {
		return unicode.IsLower(firstRune(row.Cell(0))) && strings.Contains(row.Cell(0), ":")
	}
	switch named := t.Header.Cells != nil; {
	case named && err != nil:
		r.err = malformed("%v", err)
	case named && len(t.Rows) == 0:
		r.note("line %d: read %.40q as words, since no table follows", t.Header.Line, t.Header)
		return false
	case named:
		r.readNamedColumns(t, comma)
	case err != nil, len(t.Rows) == 0, slices.ContainsFunc(t.LeftOut, isClued): // as in "note: a sound"
		return false
	case !r.readUnnamedColumns(t.Rows, comma):
		return false
	}
	for _, row := range t.LeftOut {
		r.note("line %d: left out %.40q, as a total or a closing note", row.Line, row)
	}
	if t.Doubt != nil {
		r.err = malformed(`%v: put "# " before it, or move it up if it is a word`, t.Doubt)
	}
	return true
}

func (r *listReader) readNamedColumns(t textfile.Table, comma rune) {
	header := t.Header
	word, clue := findColumn(header, wordColumn), findColumn(header, clueColumn)
	for _, row := range t.Title {
		r.note("line %d: read %.40q as a title", row.Line, row)
	}
	if clue >= 0 {
		r.note("line %d: read a table, with the words under %q and their clues under %q", header.Line, header.Cell(word), header.Cell(clue))
	} else {
		r.note("line %d: read a table, with the words under %q", header.Line, header.Cell(word))
	}
	for _, row := range t.Rows {
		text := row.Cell(clue)
		if clue > word && header.From(clue+1, comma) == "" {
			text = row.From(clue, comma)
		}
		if row.Cell(word) == "" {
			r.note("line %d: left out %.40q, which has no word", row.Line, row)
		}
		r.add(row.Line, row.Cell(word), text)
	}
}

// readUnnamedColumns reads rows that are a word and its clue, or a word beside numbers, if they all are.
func (r *listReader) readUnnamedColumns(rows []textfile.Record, comma rune) bool {
	isNumeric := func(column int) bool {
		return len(rows) > 1 && !slices.ContainsFunc(rows, func(row textfile.Record) bool { return !isNumber(row.Cell(column)) })
	}
	word := 0
	if isNumeric(0) && !isNumeric(1) {
		word = 1
	}
	paired, clues, wider := 0, 0, 0
	for _, row := range rows {
		if _, isPair := cutPair(row.Cell(word)); isPair || isSkipped(row.Cell(word)) {
			return false
		}
		next := row.Cell(word + 1)
		if next != "" {
			paired++
		}
		if startsSentence(next) && !startsSentence(row.Cell(word)) || len(rows) > 1 && len(strings.Fields(next)) >= 3 {
			clues++
		}
		if row.From(word+2, comma) != "" {
			wider++
		}
	}
	hasClues := clues > 0 && 2*clues >= paired && 2*paired >= len(rows)
	switch {
	case hasClues:
		r.note("read each line as a word and its clue, such as %.40q and %.40q", rows[0].Cell(word), rows[0].Cell(word+1))
	case wider > 0:
		return false
	case word == 1 && paired == 0, isNumeric(word+1) && !isNumeric(word):
		r.note("read %s, and left out the numbers beside them", number.Of(len(rows), "word"))
	default:
		if paired == len(rows) && paired > 1 {
			r.note("read both columns as words; if the second holds clues, put the line Word%cClue above", comma)
		}
		return false
	}
	for _, row := range rows {
		clue := ""
		if hasClues {
			clue = row.From(word+1, comma)
		}
		r.add(row.Line, row.Cell(word), clue)
	}
	return true
}
