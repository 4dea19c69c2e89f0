package markup

import "testing"

func TestParagraphStaysAParagraph(t *testing.T) {
	for text, want := range map[string]string{
		"2*3*4 is x_wins, not _this_": `2\*3\*4 is x_wins, not \_this\_`,
		"1. first":                    `1\. first`,
		"1.5 words":                   "1.5 words",
		"    - item\n> quote":         `\- item &gt; quote`,
		"# ~~~ $x$":                   `\# \~\~\~ \$x\$`,
	} {
		if got := Paragraph(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
