package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestAReaderNeverSeesHalfAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	a, b := strings.Repeat("a", 1<<18), strings.Repeat("b", 1<<17)
	var writers sync.WaitGroup
	for _, text := range []string{a, b, a, b} {
		writers.Go(func() {
			for range 25 {
				if err := Write(path, []byte(text), 0o600); err != nil {
					t.Error(err)
				}
				if got, err := os.ReadFile(path); string(got) != a && string(got) != b {
					t.Errorf("read %d bytes of neither text: %v", len(got), err)
				}
			}
		})
	}
	writers.Wait()
}

func TestAFileThatIsRightIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	write := func() os.FileInfo {
		if err := Write(path, []byte("text"), 0o755); err != nil {
			t.Fatal(err)
		}
		info, err := os.Stat(path)
		if err != nil {
			t.Fatal(err)
		}
		return info
	}
	if first, second := write(), write(); !os.SameFile(first, second) || first.Mode() != 0o755 {
		t.Errorf("mode %v, same file: %v", first.Mode(), os.SameFile(first, second))
	}
}

func TestAFailureLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "taken"), 0o755); err != nil {
		t.Fatal(err)
	}
	err := Write(filepath.Join(dir, "taken"), []byte("text"), 0o644)
	if entries, _ := os.ReadDir(dir); err == nil || len(entries) != 1 {
		t.Errorf("got %v and the files %v", err, entries)
	}
}
