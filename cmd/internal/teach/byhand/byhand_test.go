package byhand

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

const path = "marks.csv"

// update hands in pairs of a file and its answer, and says how each stands.
func update(pairs ...string) (standing string, err error) {
	var works []Work
	for i := 0; i < len(pairs); i += 2 {
		works = append(works, Work{File: pairs[i], Lesson: "sums", Answers: []Answer{{Question: "Why", OutOf: 3, Text: pairs[i+1]}}})
	}
	notes, err := Update(path, works)
	var parts []string
	for _, w := range works {
		a, part := w.Answers[0], "unmarked"
		if a.Changed {
			part = "changed"
		}
		if a.Marked {
			part = strings.TrimSpace(fmt.Sprint(a.Points, " ", a.Comment))
		}
		for _, adjustment := range w.Adjustments {
			part += fmt.Sprintf(" %+g", adjustment.Points(20))
		}
		parts = append(parts, part)
	}
	return strings.Join(append(parts, notes...), "; "), err
}

func want(t *testing.T, standing string, pairs ...string) {
	t.Helper()
	if got, err := update(pairs...); got != standing || err != nil {
		t.Fatalf("got  %s, %v\nwant %s\n%s", got, err, standing, text())
	}
}

func text() string { return string(testenv.Must(os.ReadFile(path))) }

func edit(t *testing.T, pairs ...string) {
	t.Helper()
	edited := strings.NewReplacer(pairs...).Replace(text())
	if edited == text() {
		t.Fatalf("%q is not in\n%s", pairs, edited)
	}
	testenv.OK(t, os.WriteFile(path, []byte(edited), 0o600))
}

func TestWhatIsTypedSurvives(t *testing.T) {
	t.Chdir(t.TempDir())
	want(t, "unmarked; unmarked", "ann", "a", "bo", "")
	edit(t, "ann,Why,,3,", "ann,Why,2.5,3,\"- Good,\nbut short\"", "bo,Why,,", "bo,Why,0,", "ann,adjustment,,", "ann,adjustment,-10%,")
	typed := text()
	const ann = "2.5 - Good,\nbut short -2"
	want(t, ann+"; 0", "ann", " a\n", "bo", "")
	want(t, `0; Kept the marks by hand for "ann", which is not marked in this run.`, "bo", "")
	if text() != typed {
		t.Error("a sheet that lacks nothing was written again")
	}
	want(t, ann+"; changed; unmarked", "ann", "a", "bo", "now", "cy", "c")
	want(t, ann+"; changed", "ann", "a", "bo", "now")
	want(t, ann+"; 0", "ann", "a", "bo", "") // the first hand-in again
	want(t, ann+"; changed", "ann", "a", "bo", "now")
	edit(t, "bo,Why,0,", "bo,Why,3,", `"`+changedNote+`"`, "")
	want(t, ann+"; changed", "ann", "a", "bo", "later still") // which is not the one that was checked
	edit(t, `"`+changedNote+`"`, "")
	want(t, ann+"; 3", "ann", "a", "bo", "later still")
}

func TestASheetAsASpreadsheetSavesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	want(t, "unmarked", "ann", "a")
	id := regexp.MustCompile(`x[0-9a-f]{12}`).FindString(text())
	testenv.OK(t, os.WriteFile(path, []byte("Marker;Points;file;question;out_of;comment;check;lesson;puzzlebook_answer_v1\r\n"+
		"Di;−1;ann;Adjustment\r\n;;;;;;;;\r\nDi;1,5;ann;Why;3,0;Très bien;;sums;"+id+"\r\n;+0,5;ann;adjustment\r\n"), 0o600))
	want(t, "1.5 Très bien -1 +0.5; unmarked", "ann", "a", "bo", "b")
	if !strings.Contains(text(), "Di;1,5;ann;Why;3,0;Très bien") || !strings.Contains(text(), ";;bo;Why;3;") {
		t.Error(text())
	}
}

func TestMarksFollowANewHandIn(t *testing.T) {
	for _, c := range []struct {
		old, now string
		follows  bool
	}{
		{"Ann_1_assignsubmission_file/a.ipynb", "z.zip/Ann_1_assignsubmission_file/b.ipynb", true},
		{"leeann_101_7_a.ipynb", "leeann_LATE_101_9_a-1.ipynb", true},
		{"anon_x7Kp2_7_a.ipynb", "LATE_anon_x7Kp2_9_a.ipynb", true},
		{"ann.ipynb", "in/ann.ipynb", true},
		{"ann.ipynb", "joann.ipynb", false},
		{"ann/a.ipynb", "bo/a.ipynb", false},
		{"lab_3_2026_ann.ipynb", "lab_3_2026_bo.ipynb", false},
		{"Ann_1_assignsubmission_file/a.ipynb", "Ann_2_assignsubmission_file/a.ipynb", false},
	} {
		t.Chdir(t.TempDir())
		want(t, "unmarked", c.old, "a")
		edit(t, "Why,,", "Why,2,")
		if got, _ := update(c.now, "a"); strings.HasPrefix(got, "2; Moved 1 mark") != c.follows {
			t.Errorf("from %s to %s: %s", c.old, c.now, got)
		}
	}
}

func TestANameIsNoFormula(t *testing.T) {
	t.Chdir(t.TempDir())
	names := []string{"=1+1", "a", "'=1+1", "a", " @x", "a", "#1", "a", "#1", "b"}
	want(t, "unmarked"+strings.Repeat("; unmarked", 4), names...)
	if regexp.MustCompile(`(?m)^"? *[=@]`).MatchString(text()) {
		t.Error(text())
	}
	edit(t, "Why,,", "Why,1,")
	want(t, "1; 1; 1; 1; 1", names...)
}

func TestABadSheetIsRefusedAndLeftAlone(t *testing.T) {
	for _, c := range [][3]string{
		{"Why,,", "Why,4,", `line 2: "4" is not a number of points from 0 to 3`},
		{"Why,,", "Why,01. Mai,", `"01. Mai" is not a number`},
		{"Why,,", "Why,NaN,", `"NaN" is not a number`},
		{"Why,,", "Why,-1,", `"-1" is not a number`},
		{"Why,,", "Why,1,5,", "line 2 has more cells"},
		{"adjustment,,", "adjustment,late,", `line 3: "late" is not an adjustment`},
		{"adjustment,,", "late,-2,", `"late" is neither a question of sums`},
		{"adjustment,,", "why,1,", "line 2 is for the same answer"},
		{"_v1", "_v2", "newer Puzzlebook"},
		{"points", "grade", `no column "points"`},
	} {
		t.Chdir(t.TempDir())
		want(t, "unmarked", "ann", "a")
		edit(t, c[0], c[1])
		before := text()
		if _, err := update("ann", "a", "bo", "b"); err == nil || !strings.Contains(err.Error(), c[2]) || text() != before {
			t.Errorf("%s gave %v", c[1], err)
		}
	}
}
