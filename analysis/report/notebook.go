package report

import (
	"encoding/base64"
	"fmt"
	"strings"

	"puzzlebook/analysis/internal/markup"
	"puzzlebook/internal/parts"
	"puzzlebook/internal/sharp"
)

// notebookRows is the most rows that a folded table brings into a notebook's file.
const notebookRows = 1000

// String returns the title, the findings, the picture and the table as text.
func (s Section) String() string {
	var b strings.Builder
	for _, line := range append([]string{s.Title}, s.Findings...) {
		b.WriteString(markup.Line(line) + "\n")
	}
	if s.Picture != nil {
		b.WriteString("\n" + s.Picture.String() + "\n")
	}
	if s.Table != nil {
		b.WriteString("\n" + s.Table.String())
	}
	return strings.Trim(b.String(), "\n")
}

// MIMEBundle returns the section as a notebook shows it.
func (s Section) MIMEBundle() (map[string][]byte, error) {
	var d display
	if err := d.addSection(s); err != nil {
		return nil, err
	}
	return d.bundle(s.String())
}

// MIMEBundle returns the chapter as a notebook shows it.
func (c Chapter) MIMEBundle() (map[string][]byte, error) {
	var d display
	d.addLines("font-size:1.5em;font-weight:600;margin:10px 0", c.Title)
	d.addLines(paragraphStyle, paragraphs(c.Intro)...)
	for _, setting := range c.Settings {
		d.addLines("opacity:.75", setting.Name+": "+setting.Value)
	}
	texts := []string{d.text.String()}
	for _, s := range c.Sections {
		if err := d.addSection(s); err != nil {
			return nil, fmt.Errorf("section %q: %w", s.Title, err)
		}
		texts = append(texts, s.String())
	}
	return d.bundle(strings.TrimSpace(strings.Join(texts, "\n\n")))
}

// A display gathers outputs: each chart is one, and so is all that stands between two charts.
type display struct {
	outputs    []parts.Forms
	page, text strings.Builder // since the last chart
}

const paragraphStyle = "max-width:720px;margin:0 0 6px"

// addLines uses div, as the sanitiser of an HTML export would print the tags of a paragraph.
func (d *display) addLines(style string, lines ...string) {
	for _, line := range lines {
		if line != "" {
			d.add(fmt.Sprintf("<div style=%q>%s</div>", style, markup.Notebook(line)), markup.Line(line))
		}
	}
}

func (d *display) add(html, text string) {
	d.page.WriteString(html + "\n")
	d.text.WriteString(text + "\n")
}

func (d *display) addSection(s Section) error {
	d.addLines("font-size:1.2em;font-weight:600;margin:14px 0 6px", s.Title)
	d.addLines(paragraphStyle, s.Findings...)
	if s.Picture != nil {
		d.add(s.Picture.HTML(), s.Picture.String())
	}
	if s.Chart != nil {
		forms, err := s.Chart.MIMEBundle()
		if err != nil {
			return err
		}
		d.endOutput()
		d.outputs = append(d.outputs, forms)
	}
	switch {
	case s.Table == nil:
	case s.Table.Err() != nil:
		return s.Table.Err()
	case s.folded():
		label, whole := unfolded(withHeadings(s.Table), notebookRows)
		d.add(`<details><summary style="cursor:pointer">`+label+"</summary>\n"+whole.HTML()+"</details>", s.Table.String())
	default:
		d.add(withHeadings(s.Table).HTML(), s.Table.String())
	}
	return nil
}

func (d *display) endOutput() {
	if d.page.Len() > 0 {
		d.outputs = append(d.outputs, parts.Forms{
			"text/html":  []byte("<div>\n" + d.page.String() + "</div>"),
			"text/plain": []byte(strings.TrimSuffix(d.text.String(), "\n")),
		})
	}
	d.page.Reset()
	d.text.Reset()
}

// bundle returns the outputs as parts, and also as one piece of HTML, for where there is room for only one.
func (d *display) bundle(text string) (map[string][]byte, error) {
	d.endOutput()
	forms := parts.Forms{"text/plain": []byte(text)}
	for _, output := range d.outputs {
		forms["text/html"] = append(forms["text/html"], output["text/html"]...)
		if png := output["image/png"]; png != nil {
			forms["image/png"] = png
			forms["text/html"] = fmt.Appendf(forms["text/html"], `<img alt="%s"%s style="max-width:100%%" src="data:image/png;base64,%s">`,
				markup.HTML(string(output["text/plain"])), sharp.Attribute(png), base64.StdEncoding.EncodeToString(png))
		}
	}
	if forms["image/png"] == nil {
		return forms, nil
	}
	encoded, err := parts.Encode(d.outputs)
	forms[parts.MIME] = encoded
	return forms, err
}
