package course

import (
	"slices"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/testenv"
)

func markdown(id, source, tag string) notebook.Cell {
	return notebook.Cell{Type: "markdown", ID: id, Source: notebook.Text(source), Metadata: []byte(`{"tags": ["` + tag + `"]}`)}
}

func TestAWrittenAnswerIsFoundWhereverItWasTyped(t *testing.T) {
	worked := &notebook.Notebook{Cells: []notebook.Cell{
		markdown("q", "### Speed (2,5 Punkte)\n\nWhy?", "written"), markdown("g", "Secret", "teacher"),
		markdown("p", "Next, a function.", ""), {Type: "code", Source: "func f() {}"}, markdown("r", "**2.** (1 point) How?", "written"),
	}}
	c := &Course{}
	testenv.OK(t, c.setWorked(worked))
	if q := c.Questions; len(q) != 2 || q[0].Name != "Speed" || q[0].Points != 2.5 || q[0].Guide != "Secret" || q[1].Name != "Question 2" {
		t.Fatalf("got %+v", q)
	}
	type cells = []notebook.Cell
	own, code := markdown("n", "Mine", ""), func(source notebook.Text) notebook.Cell { return notebook.Cell{Type: "code", Source: source} }
	for name, test := range map[string]struct {
		change func(cells) cells
		want   string
	}{
		"untouched":          {func(c cells) cells { return c }, "|"},
		"in its cell":        {func(c cells) cells { c[1].Source, c[5].Source = "Mine", "Too"; return c }, "Mine|Too"},
		"under the prompt":   {func(c cells) cells { c[1].Source += "\nMine"; return c }, "Mine|"},
		"in the question":    {func(c cells) cells { c[0].Source += "\nMine"; return c }, "Mine|"},
		"in a new cell":      {func(c cells) cells { c[1] = own; return c }, "Mine|"},
		"in two cells":       {func(c cells) cells { c[1].Source = "A"; return slices.Insert(c, 2, code(""), own) }, "A\n\nMine|"},
		"in a code cell":     {func(c cells) cells { c[1] = code("It is a map"); return append(c, code("// So")) }, "It is a map|// So"},
		"with no question":   {func(c cells) cells { c[1].Source = "Mine"; return c[1:] }, "Mine|"},
		"with no metadata":   {func(c cells) cells { c[0].ID, c[1] = "", own; return c }, "Mine|"},
		"before older prose": {func(c cells) cells { c[2].Source = "Reworded"; return slices.Insert(c, 3, own) }, "|"},
		"round an example":   {func(c cells) cells { return append(c, code("func g() {}"), own) }, "|func g() {}\n\nMine"},
		"with no IDs":        {func(c cells) cells { return cells{c[1], own, c[3], own} }, "Mine|"},
		"an example, no IDs": {func(c cells) cells { return cells{c[1], code("f()"), own, code("func f() { f() }"), own} }, "f()\n\nMine|"},
	} {
		given := testenv.Must(worked.ForStudents())
		given.Cells = test.change(given.Cells)
		if got := strings.Join(c.writtenAnswers(given), "|"); got != test.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAQuestionNeedsPointsAndANameOfItsOwn(t *testing.T) {
	n := &notebook.Notebook{}
	for _, source := range []string{"Why?", "Why (2 points)", "why (1 point)", "Adjustment (1 point)", "(1 point)", "How (0 points)",
		"Sort (100 items) (2 points)"} {
		n.Cells = append(n.Cells, markdown("", source, "written"))
	}
	if err := (&Course{}).setWorked(n); err == nil || strings.Count(err.Error(), "\n") != 5 || strings.Contains(err.Error(), "cell 2") {
		t.Error(err)
	}
}
