package verdict

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/testenv"
)

func TestStudentsTextStaysText(t *testing.T) {
	const live = "<img src=x>"
	v := Verdict{Exercise: Exercise{Name: live}, Status: Missing}
	v.Evidence = Evidence{Call: live, Want: live, Got: live, Where: live, Printed: live, Advice: []string{live}}
	page := v.Card().HTML() + string(testenv.Must(Sheet{v}.MIMEBundle())["text/html"])
	if strings.Count(page, "&lt;img") != 10 || strings.Contains(page, "<img") {
		t.Errorf("got %s", page)
	}
}

func TestAKeyIsReadBack(t *testing.T) {
	shown := []Answer{{Call: 1, Want: "`é`", Mistakes: map[string]int{"e": 1}}}
	key := Key{"f": {Signature: "func() string", Shown: shown, Hidden: []Answer{{Call: 2, Want: "secret"}}}}
	text := testenv.Must(key.ForStudents().Text())
	got := testenv.Must(ParseKey("\r\n" + strings.ReplaceAll(text, "\n", "\r\n")))
	if diff := cmp.Diff(Key{"f": {Signature: "func() string", Shown: shown, Withheld: 1}}, got); diff != "" {
		t.Error(diff)
	}
	for _, damaged := range []string{"", text[:len(text)/2], "key2:" + text[5:]} {
		if _, err := ParseKey(damaged); err == nil {
			t.Errorf("%q was read", damaged)
		}
	}
}
