package grade

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/analysis/table"
	"puzzlebook/cmd/internal/teach/handin"
	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/verdict"
)

// SummaryPage is the one page of a feedback folder that is for the teacher.
const SummaryPage = "class-summary.html"

var (
	//go:embed page.html
	pageText       string
	pageTemplate   = template.Must(template.New("").Parse(pageText))
	notebookSuffix = regexp.MustCompile(`(?i)\.ipynb.*$`)
)

// A page is a student's feedback, or the class summary. Its policy lets nothing run or load,
// since a picture is drawn in the process that a student's code ran in.
type page struct {
	Title, Subtitle string
	Sections        []section
}

type section struct {
	Heading, Lead string
	Lines         []string
	Parts         []template.HTML
}

func (p page) save(file string) error {
	var text bytes.Buffer
	if err := pageTemplate.Execute(&text, p); err != nil {
		return err
	}
	return atomicfile.Write(file, text.Bytes(), 0o644)
}

// Feedback returns a Grader's Each that writes a page for every file, into a folder that mirrors the one handed in.
// Only with showHidden do pages give the values of hidden cases.
func Feedback(dir string, files []handin.File, showHidden bool) func(int, Report) error {
	names := pageNames(files)
	return func(i int, r Report) error { return r.page(showHidden).save(filepath.Join(dir, names[i])) }
}

// pageNames returns names that stay inside a folder, and that differ even where capitals do not count.
func pageNames(files []handin.File) (names []string) {
	taken := map[string]bool{SummaryPage: true}
	for _, file := range files {
		folder, base := path.Split(path.Clean("/" + filepath.ToSlash(file.Name)))
		if file.Name == file.Path && len(files) == 1 {
			folder = "/"
		}
		stem := folder[1:] + notebookSuffix.ReplaceAllString(base, "")
		name := stem + ".html"
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s (%d).html", stem, n)
		}
		taken[strings.ToLower(name)], names = true, append(names, name)
	}
	return names
}

// page leaves out the notes on copying, which name other students, and which are for a teacher to weigh.
func (r Report) page(showHidden bool) page {
	p := page{Title: "Feedback", Subtitle: r.File}
	if r.course == nil {
		p.Sections = []section{{Heading: "This file could not be marked", Lines: r.problems}}
		return p
	}
	p.Title = "Feedback on " + r.course.Name
	own := section{Heading: "What to mend", Lead: "Each card shows the first case that went wrong."}
	following := section{Heading: "Why your mark is above your score", Lead: "A mistake costs points once, in the function that has it."}
	for _, v := range r.Sheet {
		if causes := r.follows[v.Name]; causes != nil {
			const format = "%s earns %s with a working version of %s, so it gets them."
			following.Lines = append(following.Lines, fmt.Sprintf(format, v.Name, verdict.Points(v.Earned()), number.List(causes)))
		}
		if isBlank := v.Status == verdict.NotWritten && v.Groups == nil; v.Status != verdict.Passed && !isBlank {
			for _, card := range v.Cards() {
				isGuess := func(advice string) bool { return strings.HasPrefix(advice, verdict.ReliesOn) } // here the cause is known
				card.Advice = slices.DeleteFunc(slices.Clone(card.Advice), isGuess)
				if card.Hidden && !showHidden { // what was returned, printed or drawn would give the case away too
					const call = "a case that only marking tries"
					card.Evidence = verdict.Evidence{Hidden: true, Call: call, Where: card.Where, Advice: card.Advice}
				}
				own.Parts = append(own.Parts, template.HTML(card.HTML()))
			}
		}
	}
	code := section{Heading: "Your code"}
	for _, c := range r.code {
		var numbered strings.Builder
		text := strings.TrimSuffix(strings.TrimRight(c.Text, "\n"), "\n%%") // its check has been left out
		for i, line := range strings.Split(strings.TrimRight(text, "\n"), "\n") {
			fmt.Fprintf(&numbered, "%6d  %s\n", i+1, line) // as wide as two tabs
		}
		code.Parts = append(code.Parts, block(fmt.Sprint("Cell ", c.Number), numbered.String()))
	}
	mark, written := r.byHandSections()
	p.Sections = slices.DeleteFunc([]section{
		mark, {Parts: []template.HTML{template.HTML(r.Sheet.HTML())}}, {Heading: "About your notebook", Lines: r.problems}, own, following,
		written, code,
	}, func(s section) bool { return len(s.Lines)+len(s.Parts) == 0 })
	return p
}

// SaveSummary writes the class summary into a feedback folder.
func (g *Grader) SaveSummary(dir string, reports []Report) error {
	exercises, mistakes := g.Summary(reports)
	p := page{Title: "Class summary", Subtitle: number.Of(len(reports), "notebook")}
	p.Sections = []section{{Parts: []template.HTML{template.HTML(exercises.HTML())}}}
	for _, t := range []*table.Table{mistakes, copyTable(reports)} {
		if len(t.Rows) > 0 {
			p.Sections = append(p.Sections, section{Parts: []template.HTML{template.HTML(t.HTML())}})
		}
	}
	return p.save(filepath.Join(dir, SummaryPage))
}
