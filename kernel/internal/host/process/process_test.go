package process

import (
	"os"
	"strings"
	"testing"

	"puzzlebook/kernel/internal/host/run"
)

type transcript struct {
	run.Output
	text strings.Builder
}

func (t *transcript) Stream(_, text string) { t.text.WriteString(text) }

func TestErrorTextNeverOvertakesEarlierOutput(t *testing.T) {
	runner, err := New()
	if err != nil {
		t.Fatal(err)
	}
	const script = "i=0; while [ $i -lt 20000 ]; do printf o; printf e >&2; i=$((i+1)); done"
	out := &transcript{}
	if err := runner.Run(t.Context(), run.Job{Args: []string{"/bin/sh", "-c", script}, Env: os.Environ()}, out); err != nil {
		t.Fatal(err)
	}
	ahead := 0
	for i, letter := range out.text.String() {
		if letter == 'o' {
			ahead++
		} else if ahead--; ahead < 0 {
			t.Fatalf("byte %d of standard error came too soon", i)
		}
	}
	if err := runner.Close(); err != nil || out.text.Len() != 40000 {
		t.Errorf("got %d bytes, and %v", out.text.Len(), err)
	}
}
