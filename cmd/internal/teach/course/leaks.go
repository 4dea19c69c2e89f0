package course

// This file finds the answers that a students' copy would still hold. They are refused rather than cut, since
// only the teacher knows what should stand in their place. Marking does not ask: that copy is already out.

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
)

const (
	markSolution = "put the answer between the lines // BEGIN SOLUTION and // END SOLUTION"
	markHidden   = "move those cases to the exercise's Hidden"
	markPrivate  = "move it to a cell tagged teacher"
)

// foreignMarkers are how nbgrader and otter mark what students must not get.
var foreignMarkers = []struct {
	*regexp.Regexp
	remedy string
}{
	{opening(`SOLUTION`), markSolution},
	{opening(`HIDDEN[ _-]*TESTS?`), markHidden},
	{opening(`MARK[ _-]*SCHEME`), markPrivate},
	{regexp.MustCompile(`((//|/\*)[\s#]*(?i:solution)|#\s*SOLUTION)((?i: no prompt))?[\s#*/]*$`), markSolution},
	{regexp.MustCompile(`(//|/\*|#)[\s#]*(HIDDEN\b|(?i:hidden tests?)[\s#*/]*$)`), markHidden},
	{regexp.MustCompile(`(?i)(\*\*|<strong>)solution:?(\*\*|</strong>)`), markPrivate},
}

// opening matches the start of a region: in capitals anywhere, and in any case after a comment's sign.
func opening(region string) *regexp.Regexp {
	return regexp.MustCompile(`(?i:(//|/\*|#|<!--|==)[\s#=]*begin[ _-]*` + region + `\b)|\bBEGIN[ _-]*` + region + `\b`)
}

var (
	codeSpan = regexp.MustCompile("`[^`\n]+`")
	// asCode matches what a text sets as code, and words that can be nothing else, such as isVowel.
	asCode     = regexp.MustCompile("(?s)```.*?```|`[^`\n]+`|<code>.*?</code>|" + `\pL+\p{Lu}[\pL\pN]*|[\pL\pN_]+\(`)
	identifier = regexp.MustCompile(`[\pL\pN_]+`)
	comment    = regexp.MustCompile(`//.*`)
)

// Leaks returns an error with a line for each answer that the students' copy of a notebook would give away.
func Leaks(worked *notebook.Notebook) error {
	var leaks []error
	for i, c := range worked.Cells {
		// One by one, so that a stray marker in one cell hides nothing in the others. ReadWorked tells of those.
		alone, err := (&notebook.Notebook{Cells: []notebook.Cell{c}}).ForStudents()
		if err != nil || len(alone.Cells) == 0 {
			continue
		}
		for _, leak := range markedAnswers(alone.Cells[0]) {
			leaks = append(leaks, fmt.Errorf("cell %d: students would get %s", i+1, leak))
		}
	}
	w := &Worked{draft: &Course{}}
	_ = w.draft.setWorked(worked) // ReadWorked tells of its problems
	if w.draft.given != nil {
		const format = "cell %d: students would get %s, which only %s, or name it in the text as `%[2]s` if it is for them"
		ofSolutions, ofSecrets := w.privateHelpers()
		for _, d := range ofSolutions {
			const remedy = "a solution uses: put it between solution markers that are not indented"
			leaks = append(leaks, fmt.Errorf(format, d.CellNumber(), d.Name(), remedy))
		}
		for _, d := range ofSecrets {
			leaks = append(leaks, fmt.Errorf(format, d.CellNumber(), d.Name(), "Hidden, Like or Solution uses: "+markPrivate))
		}
	}
	return errors.Join(leaks...)
}

// markedAnswers says what another tool would have taken out of a given cell, and what to write instead.
func markedAnswers(given notebook.Cell) (leaks []string) {
	for line := range strings.Lines(string(given.Source)) {
		line = strings.TrimSpace(line)
		for _, marker := range foreignMarkers {
			if marker.MatchString(codeSpan.ReplaceAllString(line, "")) { // a text may speak of a marker
				leaks = append(leaks, fmt.Sprintf("what is marked by %q: %s", line, marker.remedy))
				break
			}
		}
	}
	var metadata struct{ Nbgrader struct{ Solution bool } }
	_ = json.Unmarshal(given.Metadata, &metadata) // metadata of another shape marks nothing
	if leaks == nil && (metadata.Nbgrader.Solution || given.Tagged("otter_assign_solution_cell")) {
		return []string{"this cell, which its metadata calls a solution: " + markSolution}
	}
	return leaks
}

// privateHelpers returns the declarations that students get, but that only solutions or the secret fields lead to.
// What only those fields use is cut from their copy, unless it is a method or a method uses it: an interface may need that.
func (w *Worked) privateHelpers() (ofSolutions, ofSecrets declarations) {
	worked, given := byUses(w.draft.worked), byUses(w.draft.given, secretFields...)
	written := slices.DeleteFunc(latest(w.draft.worked), func(d Decl) bool { return !w.isSolution(d) })
	var solutions []string
	for _, d := range worked {
		if slices.ContainsFunc(written, d.overlaps) {
			solutions = append(solutions, d.tokens...)
		}
	}
	helpers := worked.mentioned(solutions, nil)
	used := worked.mentioned(slices.Concat(solutions, actionUses(w.draft.worked)), nil)
	shown := actionUses(w.draft.given)
	for text, isProse := range w.draft.prose {
		if !isProse {
			text = strings.Join(comment.FindAllString(text, -1), "\n")
		}
		for _, d := range used { // its own comment opens with its name, and offers it to nobody
			text = strings.ReplaceAll(text, "// "+ownName(d)+" ", "")
		}
		shown = append(shown, identifier.FindAllString(strings.Join(asCode.FindAllString(text, -1), " "), -1)...)
	}
	for _, d := range given {
		if !slices.ContainsFunc(used, d.overlaps) || slices.ContainsFunc(written, d.overlaps) {
			shown = append(shown, ownName(d), d.Receiver)
		}
	}
	kept := given.mentioned(shown, nil)
	var methods []string
	for _, d := range used {
		if _, staysWithType := kept.find(d.Receiver); staysWithType {
			methods = append(methods, d.Receiver, ownName(d))
		}
	}
	isFine := func(d Decl) bool {
		return !slices.ContainsFunc(given, d.overlaps) || slices.ContainsFunc(kept, d.overlaps)
	}
	ofSolutions = slices.DeleteFunc(helpers, isFine)
	return ofSolutions, slices.DeleteFunc(worked.mentioned(methods, nil), func(d Decl) bool {
		return isFine(d) || slices.ContainsFunc(ofSolutions, d.overlaps)
	})
}

// byUses returns the cells' declarations with, for tokens, only the outer names and the selectors that each uses
// outside some fields of a lesson. So a local variable does not pass for a helper of the same name.
func byUses(cells []Cell, fields ...string) declarations {
	def := definition{edits: map[*cell.Cell][]edit.Edit{}}
	for _, c := range cells {
		if c.syntaxOK {
			def.edits[c.parsed] = syntaxOf(c.parsed).rewrite("", fields...)
		}
	}
	all := latest(cells)
	for i, d := range all {
		all[i].tokens = uses(def.references(d), tokens(sourceOf(d.Decl, def.edits[d.cell()])))
	}
	return all
}

func actionUses(cells []Cell) (names []string) {
	for _, c := range cells {
		names = append(names, uses(c.actionRefs(), c.actions())...)
	}
	return names
}

func uses(refs []cell.Ref, tokens []string) (names []string) {
	for _, ref := range refs {
		names = append(names, ref.Name)
	}
	for i := 1; i < len(tokens); i++ {
		if tokens[i-1] == "." {
			names = append(names, tokens[i])
		}
	}
	return names
}

func ownName(d Decl) string { return strings.TrimPrefix(d.Name(), d.Receiver+".") }

// MarksAnswers returns an error that names the first thing in a notebook which is marked as not for students.
func MarksAnswers(n *notebook.Notebook) error {
	for i, c := range n.Cells {
		switch marked := markedAnswers(c); {
		case c.Tagged("teacher"):
			return fmt.Errorf("cell %d is tagged teacher", i+1)
		case (&notebook.Notebook{Cells: []notebook.Cell{c}}).HasSolutions():
			return fmt.Errorf("cell %d has a // BEGIN SOLUTION or an // END SOLUTION", i+1)
		case marked != nil:
			return fmt.Errorf("cell %d would show %s", i+1, marked[0])
		}
	}
	return nil
}
