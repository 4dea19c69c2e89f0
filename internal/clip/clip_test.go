package clip

import "testing"

func TestText(t *testing.T) {
	for text, want := range map[string]string{"": "", "été": "été", "étés": "ét…", "数数数数数": "数数…"} {
		if got := Text(text, 3); got != want {
			t.Errorf("Text(%q, 3) = %q, want %q", text, got, want)
		}
	}
}
