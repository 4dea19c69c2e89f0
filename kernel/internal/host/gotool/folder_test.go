package gotool

import (
	"os"
	"testing"
)

func TestFoldersArePrivateAndDoNotPileUp(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	open := func() *Folder {
		f, err := NewFolder("../../../..")
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	exists := func(f *Folder) bool {
		_, err := os.Stat(f.dir)
		return err == nil
	}
	living, killed := open(), open()
	if info, err := os.Stat(living.dir); err != nil || info.Mode().Perm() != 0o700 {
		t.Fatalf("the folder is %v, %v", info, err)
	}
	if err := killed.lock.Close(); err != nil { // as the system does when it kills a kernel
		t.Fatal(err)
	}
	next := open()
	if !exists(living) || exists(killed) {
		t.Errorf("after the next start: living %v, killed %v", exists(living), exists(killed))
	}
	for _, f := range []*Folder{living, next} {
		if err := f.Close(); err != nil || exists(f) {
			t.Errorf("after Close: %v, and the folder exists: %v", err, exists(f))
		}
	}
}
