package check

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/internal/base/lesson"
	"puzzlebook/internal/base/lesson/decl"
	"puzzlebook/notebooks/check/internal/sandbox"
)

// source is the code of the running cell with all that it remembers. It is empty outside a notebook.
type source struct {
	text    string
	program decl.Program
}

// loadSource reads the file that both our kernel and GoNB build a cell from.
func loadSource() source {
	dir := os.Getenv("GONB_TMP_DIR")
	if dir == "" || sandbox.Inside() {
		return source{}
	}
	text, _ := os.ReadFile(filepath.Join(dir, "main.go")) // without it, the checks judge by behaviour alone
	return parseSource(string(text))
}

func parseSource(text string) source {
	s := source{text: text}
	_ = s.program.Add(text) // it has compiled
	return s
}

// line returns the text at a place such as "main.go:7". The kernel's line directives may have renamed it.
func (s source) line(place string) string {
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, "main.go", s.text, parser.SkipObjectResolution)
	if err != nil {
		return ""
	}
	directive := regexp.MustCompile(`/\*line .*?\*/|^//line .*`)
	end := parsed.FileStart
	for line := range strings.Lines(s.text) {
		end += token.Pos(len(line))
		at, code := files.Position(end-1), strings.TrimSpace(directive.ReplaceAllString(line, ""))
		if code != "" && place == fmt.Sprintf("%s:%d", path.Base(at.Filename), at.Line) {
			return code
		}
	}
	return ""
}

// earlierExercises names those that an exercise's code uses.
func (s source) earlierExercises(l lesson.Lesson, e lesson.Exercise) (names []string) {
	needed := s.program.Needed(e.Roots(), nil)
	for _, other := range l.Exercises[:l.Index(e.Name)] {
		if slices.ContainsFunc(needed, func(d *decl.Decl) bool { return d.Names[0] == other.Declaration() }) {
			names = append(names, other.Name)
		}
	}
	return names
}

// shortcut objects to code that gives right answers without doing what the exercise teaches.
func (s source) shortcut(l lesson.Lesson, e lesson.Exercise) string {
	var earlier []string
	if e.Name != "NewSmartCell" { // which could otherwise hide its tests for nil in a Cell
		for _, other := range l.Exercises[:l.Index(e.Name)] {
			earlier = append(earlier, other.Declaration())
		}
	}
	needed := s.program.Needed(e.Roots(), earlier)
	uses := decl.Uses(needed)
	if e.Name == "NewSmartCell" && (slices.Contains(uses, "nil") || slices.Contains(uses, decl.CommaOK)) {
		return "It still asks whether a neighbour is there, with nil or with a map's second result. Let an Edge answer in the neighbour's place."
	}
	for _, use := range uses {
		if readyMade(e.Name, use) {
			return fmt.Sprintf("It lets %s do the work. That is right in a real program, but the points are for writing it yourself.", path.Base(use))
		}
	}
	return ""
}

// readyMade reports whether use, such as "slices.Sort", does an exercise's job.
func readyMade(exercise, use string) bool {
	prefixes := []string{"puzzlebook/puzzles/", "puzzlebook/analysis/", "puzzlebook/notebooks/check/internal/"}
	switch exercise {
	case "search":
		prefixes = append(prefixes, "sort.", "slices.BinarySearch")
	case "bubbleSort":
		prefixes = append(prefixes, "sort.", "slices.Sort", "container/heap.")
	}
	onlyAsks := strings.HasSuffix(use, "IsSorted") || strings.HasSuffix(use, "AreSorted")
	return !onlyAsks && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(use, prefix) })
}
