package wordsearch

import (
	"slices"
	"strings"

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

type record struct{ textfile.Record }

// from returns a cell with all that follow, for a last column whose commas were not quoted.
func (r record) from(i int, comma rune) string {
	joint := string(comma)
	return strings.Trim(strings.Join(r.Cells[min(i, len(r.Cells)):], joint), " "+joint)
}

// records reads text as CSV. If its quotes are not CSV's it reads line by line, so that no quote swallows a later row.
func records(text string, comma rune) (rows []record) {
	for r, err := range textfile.Records(text, comma) {
		if err != nil {
			rows = nil
			for i, line := range strings.Split(text, "\n") {
				rows = append(rows, record{textfile.Record{Line: i + 1, Cells: strings.Split(line, string(comma))}})
			}
			break
		}
		rows = append(rows, record{r.Clone()})
	}
	return rows
}

// readTable reads the text as a table with a word in each row, if it is one.
func (r *listReader) readTable() bool {
	const maxTitleLines = 5
	var top []string
	for line := range strings.Lines(r.text) {
		if len(top) > maxTitleLines {
			break
		}
		if !isMadeOf(line, "") {
			top = append(top, line)
		}
	}
	for _, comma := range "\t;,|" {
		if !strings.ContainsRune(strings.Join(top, ""), comma) {
			continue
		}
		rows := slices.DeleteFunc(records(r.text, comma), func(row record) bool {
			line := strings.Join(row.Cells, " ")
			return isSkipped(line) && !isHeader(row) && (row.from(1, comma) == "" || !strings.HasSuffix(strings.TrimSpace(line), ":"))
		})
		if i := slices.IndexFunc(rows[:min(len(rows), maxTitleLines+1)], isHeader); i >= 0 && i+1 < len(rows) {
			r.readNamedColumns(rows[:i], rows[i], rows[i+1:], comma)
			return true
		}
		if len(rows) == 1 && isHeader(rows[0]) {
			r.note("line %d: read %.40q as words, since no table follows", rows[0].Line, rows[0].from(0, comma))
		}
		if len(rows) > 0 && r.readUnnamedColumns(rows, comma) {
			return true
		}
	}
	return false
}

func (r record) find(kind int) int {
	return slices.IndexFunc(r.Cells, func(name string) bool { return columnKind(name) == kind })
}

func isHeader(row record) bool {
	return len(row.Cells) > 1 && row.find(wordColumn) >= 0 && (row.find(clueColumn) >= 0 || row.find(otherColumn) >= 0)
}

func (r *listReader) readNamedColumns(above []record, header record, rows []record, comma rune) {
	word, clue := header.find(wordColumn), header.find(clueColumn)
	for _, row := range above {
		r.note("line %d: read %.40q as a title", row.Line, row.from(0, comma))
	}
	if clue >= 0 {
		r.note("line %d: read a table, with the words under %q and their clues under %q", header.Line, header.Cell(word), header.Cell(clue))
	} else {
		r.note("line %d: read a table, with the words under %q", header.Line, header.Cell(word))
	}
	for _, row := range rows {
		text := row.Cell(clue)
		if clue > word && header.from(clue+1, comma) == "" {
			text = row.from(clue, comma)
		}
		switch {
		case slices.Equal(row.Cells, header.Cells):
		case row.Cell(word) == "":
			r.note("line %d: left out %.40q, which has no word", row.Line, row.from(0, comma))
		default:
			r.add(row.Line, row.Cell(word), text)
		}
	}
}

// readUnnamedColumns reads rows that are a word and its clue, or a word beside numbers, if they all are.
func (r *listReader) readUnnamedColumns(rows []record, comma rune) bool {
	isNumeric := func(column int) bool {
		return len(rows) > 1 && !slices.ContainsFunc(rows, func(row record) bool { return !isNumber(row.Cell(column)) })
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
		if row.from(word+2, comma) != "" {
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
			clue = row.from(word+1, comma)
		}
		r.add(row.Line, row.Cell(word), clue)
	}
	return true
}
