package gotool

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"puzzlebook/internal/testenv"
)

// contentOf is 100 bytes that only the program with this key has.
func contentOf(key string) string { return strings.Repeat(key, 100)[:100] }

func putKey(t *testing.T, s *store, key string) {
	path := filepath.Join(t.TempDir(), "program")
	if err := os.WriteFile(path, []byte(contentOf(key)), 0o700); err != nil {
		t.Error(err)
	}
	s.put(key, path)
}

func has(t *testing.T, s *store, key string) bool {
	path := filepath.Join(t.TempDir(), "program")
	if !s.get(key, path) {
		return false
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != contentOf(key) {
		t.Errorf("%s holds %q, %v", key, got, err)
	}
	return true
}

func TestTheStoreDropsWhatWasUsedLongestAgo(t *testing.T) {
	s := &store{dir: t.TempDir(), limit: 250}
	for age, key := range []string{"b", "a"} {
		putKey(t, s, key)
		s.saving.Wait()
		testenv.OK(t, os.Chtimes(filepath.Join(s.dir, key), time.Time{}, time.Now().Add(-time.Duration(age+1)*time.Hour)))
	}
	has(t, s, "a")
	putKey(t, s, "c")
	s.saving.Wait()
	if a, b, c := has(t, s, "a"), has(t, s, "b"), has(t, s, "c"); !a || b || !c {
		t.Errorf("it has a: %v, b: %v, c: %v", a, b, c)
	}
}

func TestKernelsShareTheStore(t *testing.T) {
	dir := t.TempDir()
	var kernels sync.WaitGroup
	for range 4 {
		kernels.Go(func() {
			s := &store{dir: dir, limit: 300}
			for i := range 20 {
				if key := fmt.Sprint(i % 5); !has(t, s, key) {
					putKey(t, s, key)
				}
			}
			s.saving.Wait()
			s.trim()
		})
	}
	kernels.Wait()
	if left := testenv.Must(os.ReadDir(dir)); len(left) > 3 {
		t.Errorf("%d programs are left, where 3 fit", len(left))
	}
}

func TestTheStoreIsPrivateOrElseTheKernelsOwn(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", "")
	own := t.TempDir()
	dir := openStore(own).dir
	testenv.OK(t, os.Chmod(dir, 0o777))
	if openStore(own).dir != dir || testenv.Must(os.Stat(dir)).Mode().Perm() != 0o700 || strings.HasPrefix(dir, own) {
		t.Errorf("%s is not a private folder in the cache", dir)
	}
	testenv.OK(t, os.Remove(dir))
	testenv.OK(t, os.WriteFile(dir, nil, 0o600))
	s := openStore(own)
	putKey(t, s, "a")
	if !has(t, s, "a") || !strings.HasPrefix(s.dir, own) {
		t.Errorf("with no usable cache, the store in %s keeps nothing", s.dir)
	}
	s.saving.Wait()
}

func TestAProgramIsCopiedWhereItCannotBeLinked(t *testing.T) {
	copied := filepath.Join(t.TempDir(), "copy")
	testenv.OK(t, copyProgram("store.go", copied))
	if string(testenv.Must(os.ReadFile(copied))) != string(testenv.Must(os.ReadFile("store.go"))) {
		t.Error("the copy differs")
	}
	if testenv.Must(os.Stat(copied)).Mode()&0o100 == 0 {
		t.Error("the copy cannot be run")
	}
}
