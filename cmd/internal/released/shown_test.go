package released

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/testenv"
)

const checkout = "../../.."

var (
	releases     = []string{testenv.Version1, testenv.Version2}
	markdownCode = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
)

// shownCode returns the code in the user docs and the notebooks of the latest release.
func shownCode(t *testing.T) string {
	t.Helper()
	var code []string
	latest := os.DirFS(testenv.Release(t, testenv.Version2))
	for _, page := range append(testenv.Must(fs.Glob(latest, "docs/*.md")), "README.md", "notebooks/README.md") {
		if page != "docs/architecture.md" { // which is for developers
			code = append(code, markdownCode.FindAllString(string(testenv.Must(fs.ReadFile(latest, page))), -1)...)
		}
	}
	for _, n := range notebooksOf(t, testenv.Version2) {
		for _, cell := range n.Cells {
			if cell.Type == "code" {
				code = append(code, string(cell.Source))
			} else {
				code = append(code, markdownCode.FindAllString(string(cell.Source), -1)...)
			}
		}
	}
	return strings.Join(code, "\n")
}

// notebooksOf returns a release's notebooks, by names such as "lessons/compare".
func notebooksOf(t *testing.T, release string) map[string]*notebook.Notebook {
	t.Helper()
	all, folder := map[string]*notebook.Notebook{}, os.DirFS(testenv.Release(t, release)+"/notebooks")
	testenv.OK(t, fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path, ".ipynb"); ok {
			all[name], err = notebook.Parse(testenv.Must(fs.ReadFile(folder, path)))
		}
		return err
	}))
	return all
}

// showsName reports whether code has a name such as "table.Load" or "table.Table.Save". It goes by the
// spelling, so it may take a member of one type for that of another, which only promises too much.
func showsName(code, name string) bool {
	parts := strings.Split(name, ".")
	last := parts[len(parts)-1]
	if len(parts) > 2 {
		return showsWord(code, last)
	}
	return regexp.MustCompile(`(\b` + parts[0] + `\.|[^.\w])` + last + `\b`).MatchString(code)
}

// showsWord reports whether code has a word, such as a command or a flag.
func showsWord(code, word string) bool {
	return regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(word) + `\b`).MatchString(code)
}

// inChangelog reports whether CHANGELOG.md has a piece of code that starts with this name.
func inChangelog(name string) bool {
	return regexp.MustCompile("`" + regexp.QuoteMeta(name) + "[`( ]").Match(testenv.Must(os.ReadFile(checkout + "/CHANGELOG.md")))
}
