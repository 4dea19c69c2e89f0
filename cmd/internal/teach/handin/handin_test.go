package handin

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/testenv"
)

// zipped returns a zip file of names and contents, given by turns.
func zipped(t *testing.T, pairs ...string) string {
	t.Helper()
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for i := 0; i < len(pairs); i += 2 {
		fmt.Fprint(testenv.Must(archive.Create(pairs[i])), pairs[i+1])
	}
	testenv.OK(t, archive.Close())
	return data.String()
}

// claiming returns a zip file of one-byte notebooks that claim other sizes.
func claiming(t *testing.T, count int, size uint64) string {
	t.Helper()
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for i := range count {
		header := &zip.FileHeader{Name: fmt.Sprint(i, ".ipynb"), CompressedSize64: 1, UncompressedSize64: size}
		fmt.Fprint(testenv.Must(archive.CreateRaw(header)), "x")
	}
	testenv.OK(t, archive.Close())
	return data.String()
}

func put(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	testenv.OK(t, os.MkdirAll(filepath.Dir(path), 0o700))
	testenv.OK(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// listing gives each notebook's content or problem by name, and "other" for the rest.
func listing(class *Class) map[string]string {
	found := map[string]string{}
	for _, file := range class.Notebooks {
		if file.Problem != nil {
			found[file.Name] = file.Problem.Error()
		} else {
			found[file.Name] = string(testenv.Must(os.ReadFile(file.Path)))
		}
	}
	for _, name := range class.Others {
		found[name] = "other"
	}
	return found
}

func TestAClassInAZipFile(t *testing.T) {
	dir := t.TempDir()
	scratch := filepath.Join(dir, "a", "scratch")
	testenv.OK(t, os.MkdirAll(scratch, 0o700))
	archive := put(t, dir, "CS107.ZIP", zipped(t,
		"Ada Byron_11_assignsubmission_file/", "",
		"Ada Byron_11_assignsubmission_file/compare.ipynb", "ada",
		"Ada Byron_11_assignsubmission_file/.ipynb_checkpoints/compare-checkpoint.ipynb", "old",
		"__MACOSX/._compare.ipynb", "fork",
		"Bo_12_assignsubmission_file/work.zip", zipped(t, "Ren\x82e\\compare.ipynb", "bo", "deep.zip", zipped(t)),
		"Cy_13_assignsubmission_file/work.zip", "cut short",
		"Di_14_assignsubmission_file/compare.pdf", "%PDF",
		"../../escape.ipynb", "up",
	))
	want := map[string]string{
		"Ada Byron_11_assignsubmission_file/compare.ipynb":         "ada",
		"Bo_12_assignsubmission_file/work.zip/Renée/compare.ipynb": "bo",
		"Bo_12_assignsubmission_file/work.zip/deep.zip":            "a zip file three deep: unzip it first",
		"Cy_13_assignsubmission_file/work.zip":                     "cannot be read as a zip file: zip: not a valid zip file",
		"Di_14_assignsubmission_file/compare.pdf":                  "other",
		"escape.ipynb": "up",
	}
	class := testenv.Must(Find([]string{archive}, scratch))
	if diff := cmp.Diff(want, listing(class)); diff != "" {
		t.Error(diff)
	}
	for _, file := range class.Notebooks {
		if file.Problem == nil && filepath.Dir(file.Path) != scratch {
			t.Errorf("%s was written to %s", file.Name, file.Path)
		}
	}
}

func TestAClassInAFolder(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "ada/compare.ipynb.txt", "ada")
	put(t, dir, "ada/.ipynb_checkpoints/compare.ipynb", "old")
	put(t, dir, "bo.zip", zipped(t, "compare.ipynb", "bo"))
	put(t, dir, "huge.zip", claiming(t, 1, notebook.MaxMegabytes<<20+1))
	put(t, dir, "lying.zip", claiming(t, 1, 0))
	put(t, dir, "notes.txt", "")
	want := map[string]string{
		"ada/compare.ipynb.txt": "ada",
		"bo.zip/compare.ipynb":  "bo",
		"huge.zip/0.ipynb":      "larger than the limit of 256 MB",
		"lying.zip/0.ipynb":     "cannot be unzipped: zip: not a valid zip file",
		"notes.txt":             "other",
	}
	if diff := cmp.Diff(want, listing(testenv.Must(Find([]string{dir}, t.TempDir())))); diff != "" {
		t.Error(diff)
	}
}

func TestPastALimitNothingIsUnpacked(t *testing.T) {
	for cause, content := range map[string]string{
		"limit of 20,000 files": claiming(t, maxEntries+1, 1),
		"limit of 4 GB":         claiming(t, 17, notebook.MaxMegabytes<<20),
		"as a zip file":         "<html>Log in first</html>",
	} {
		scratch := t.TempDir()
		_, err := Find([]string{put(t, t.TempDir(), "class.zip", content)}, scratch)
		if err == nil || !strings.Contains(err.Error(), cause) || len(testenv.Must(os.ReadDir(scratch))) > 0 {
			t.Errorf("got %v, want a refusal that says %q, and an empty folder", err, cause)
		}
	}
}
