package check

import (
	"strings"
	"testing"
)

func TestStudentsTextStaysText(t *testing.T) {
	const live = "<img src=x>"
	forms, err := card{heading: live, evidence: evidence{Call: live, Want: live, Got: live, Where: live, Printed: live, Advice: []string{live}}}.MIMEBundle()
	if page := string(forms["text/html"]); err != nil || strings.Count(page, "&lt;img") != 7 || strings.Contains(page, "<img") {
		t.Errorf("got %s, %v", page, err)
	}
}

func TestMisuseNamesTheFix(t *testing.T) {
	_, unknownExercise := judge("serch", func() {}, source{})
	_, unknownLesson := score("chess", nil)
	_, tooFew := score("pousse", nil)
	for want, err := range map[string]error{`"serch"`: unknownExercise, "compare, chiffres, pousse": unknownLesson, `check.Score("pousse", (*Cell).Accept,`: tooFew} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %s", err, want)
		}
	}
}
