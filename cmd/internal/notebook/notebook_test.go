package notebook

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const small = `{"cells": [{"cell_type": "code", "source": ["// é\n", "var a = 1"]}], "nbformat": 4}`

func TestParseReadsFilesAsTheyAreSaved(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(small)
	if err != nil {
		t.Fatal(err)
	}
	oneString := strings.Replace(small, `["// é\n", "var a = 1"]`, `"// é\nvar a = 1"`, 1)
	for _, text := range []string{small, "\ufeff" + small, wide, "\r\n" + small + "\r\n", oneString} {
		if n, err := Parse([]byte(text)); err != nil || n.Cells[0].Source != "// é\nvar a = 1" {
			t.Errorf("%q: got %v, %v", text, n, err)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		" \n": "empty", "%PDF-1.7": "not a Jupyter notebook", small[:40]: "cut short",
		`{"worksheets": []}`: "format 4", `{"cells": 3}`: "format 4",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func studentCopy(data []byte) ([]byte, error) {
	n, err := Parse(data)
	if err == nil {
		n, err = n.ForStudents()
	}
	if err != nil {
		return nil, err
	}
	return n.Bytes()
}

func FuzzStudentCopy(f *testing.F) {
	f.Add([]byte(small))
	f.Fuzz(func(t *testing.T, data []byte) {
		if once, err := studentCopy(data); err == nil {
			if _, err := studentCopy(once); err != nil {
				t.Errorf("a student copy cannot be read back: %v", err)
			}
		}
	})
}
