package grade

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/cmd/internal/teach/byhand"
	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/cmd/internal/teach/handin"
	"puzzlebook/internal/clip"
	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/verdict"
)

// ByHand brings the sheet at path up to date with the files, and writes their written answers on a page beside it.
// Grade, given the same files, then counts what the teacher has typed there. It returns what the teacher needs to know, a line each.
func (g *Grader) ByHand(path string, files []handin.File) ([]string, error) {
	works := make([]byhand.Work, len(files))
	for i, file := range files {
		works[i].File = file.Name
		if s, err := g.read(file); err == nil { // or else its row will say why
			works[i] = unmarked(file.Name, s)
		}
	}
	notes, err := byhand.Update(path, works)
	if err != nil {
		return nil, err
	}
	g.byHand = works

	p := page{Title: "Written answers", Subtitle: "Type their points into " + filepath.Base(path)}
	answers, left := 0, 0
	for _, c := range g.courses {
		for i, q := range c.Questions {
			s := section{Heading: q.Name + ", " + verdict.Points(q.Points)}
			s.Parts = []template.HTML{block("The question", string(q.Cell.Source))}
			if q.Guide != "" {
				s.Parts = append(s.Parts, block("Your guide", q.Guide))
			}
			for _, w := range works {
				if w.Lesson != c.Name {
					continue
				}
				a := w.Answers[i]
				s.Parts = append(s.Parts, block(w.File+": "+standing(a), cmp.Or(a.Text, "No answer was found.")))
				if answers++; !a.Marked {
					left++
				}
			}
			p.Sections = append(p.Sections, s)
		}
	}
	if answers == 0 {
		return notes, nil
	}
	file := strings.TrimSuffix(path, filepath.Ext(path)) + ".answers.html"
	const format = "Still to mark in %s: %s of %s. Read them in %s."
	return append(notes, fmt.Sprintf(format, path, number.Count(left), number.Of(answers, "written answer"), file)), p.save(file)
}

func unmarked(file string, s *course.Submission) byhand.Work {
	w := byhand.Work{File: file, Lesson: s.Name}
	for i, q := range s.Questions {
		w.Answers = append(w.Answers, byhand.Answer{Question: q.Name, OutOf: q.Points, Text: s.Written[i]})
	}
	return w
}

func standing(a byhand.Answer) string {
	switch {
	case a.Changed:
		return "changed since it was marked"
	case !a.Marked:
		return "not marked yet"
	}
	return fmt.Sprintf("%g of %g", a.Points, a.OutOf)
}

// block shows a user's text as it was typed.
func block(caption, text string) template.HTML {
	const longest = 100_000
	if len(text) > longest {
		text = clip.Text(text, longest) + "\n[The rest is in the notebook.]"
	}
	return template.HTML("<h3>" + template.HTMLEscapeString(caption) + "</h3><pre>" + template.HTMLEscapeString(text) + "</pre>")
}

// Total returns the mark, with the written answers and adjustments. It is no mark while the report is Unmarked.
func (r Report) Total() (points, outOf float64) {
	points, outOf = r.Sheet.Score()
	for _, a := range r.byHand.Answers {
		points, outOf = points+a.Points, outOf+a.OutOf
	}
	for _, a := range r.byHand.Adjustments {
		points += a.Points(outOf)
	}
	return cents(min(max(points, 0), outOf)), cents(outOf)
}

// Unmarked reports whether a written answer still waits for its points.
func (r Report) Unmarked() bool {
	return slices.ContainsFunc(r.byHand.Answers, func(a byhand.Answer) bool { return !a.Marked })
}

// cents keeps 0.1 + 0.2 from showing as 0.30000000000000004.
func cents(points float64) float64 { return math.Round(100*points) / 100 }

func (r Report) byHandNotes() (notes []string) {
	_, outOf := r.Total()
	for _, a := range r.byHand.Answers {
		if !a.Marked {
			notes = append(notes, standing(a)+": "+a.Question)
		}
	}
	for _, a := range r.byHand.Adjustments {
		if a.Amount != 0 {
			notes = append(notes, adjusted(a, outOf))
		}
	}
	return notes
}

func adjusted(a byhand.Adjustment, outOf float64) string {
	if a.Amount == 0 {
		return a.Comment
	}
	return strings.TrimSuffix(fmt.Sprintf("adjusted by %+g: %s", a.Points(outOf), a.Comment), ": ")
}

// byHandSections returns a student's whole mark, and their written answers. Both are empty if there is only code to mark.
func (r Report) byHandSections() (mark, written section) {
	if len(r.byHand.Answers)+len(r.byHand.Adjustments) == 0 {
		return mark, written
	}
	points, outOf := r.Total()
	mark.Heading, written.Heading = "Your mark is not final yet", "Your written answers"
	if !r.Unmarked() {
		mark.Heading = fmt.Sprintf("Your mark: %g of %g points", points, outOf)
	}
	earned, possible := r.Sheet.Score()
	mark.Lines = []string{fmt.Sprintf("Code: %g of %g", earned, possible)}
	for _, a := range r.byHand.Answers {
		mark.Lines = append(mark.Lines, a.Question+": "+standing(a))
		written.Parts = append(written.Parts, block(a.Question+": "+standing(a), cmp.Or(a.Text, "No answer was found.")))
		if a.Comment != "" {
			written.Parts = append(written.Parts, block("Your teacher's comment", a.Comment))
		}
	}
	for _, a := range r.byHand.Adjustments {
		if line := adjusted(a, outOf); line != "" {
			mark.Lines = append(mark.Lines, line)
		}
	}
	return mark, written
}
