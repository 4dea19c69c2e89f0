// Package handin finds the notebooks that a class handed in, in folders and in zip files.
package handin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A File is a handed-in notebook.
type File struct {
	Name    string // for its row
	Path    string
	Problem error // why it could not be unpacked, in which case there is no Path
}

// A Class is all that was handed in.
type Class struct {
	Notebooks []File
	Others    []string // the names of files that are not notebooks

	scratch  string
	unpacked uint64 // bytes
	entries  int
}

// Find looks through notebooks, folders and zip files. It unpacks into scratch, which the caller removes.
func Find(paths []string, scratch string) (*Class, error) {
	class := &Class{scratch: scratch}
	for _, root := range paths {
		prefix := ""
		if len(paths) > 1 {
			prefix = root
		}
		info, err := os.Stat(root)
		switch {
		case err != nil:
			err = errors.Unwrap(err)
		case info.IsDir():
			err = class.addFolder(root, prefix)
		case isZip(root):
			err = class.addZip(root, prefix, 0)
		default:
			class.Notebooks = append(class.Notebooks, File{Name: root, Path: root})
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", root, err)
		}
	}
	return class, nil
}

func (c *Class) addFolder(root, prefix string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		file := File{Name: path.Join(prefix, name), Path: filepath.Join(root, name)}
		switch {
		case err != nil && name == ".":
			return errors.Unwrap(err)
		case err != nil: // a folder that cannot be read gets a row that says so
			c.Notebooks = append(c.Notebooks, file)
		case isHidden(name) && entry.IsDir():
			return fs.SkipDir
		case isHidden(name) || entry.IsDir():
		case isZip(name):
			return c.addProblem(file.Name, c.addZip(file.Path, file.Name, 0))
		case isNotebook(name):
			c.Notebooks = append(c.Notebooks, file)
		default:
			c.Others = append(c.Others, file.Name)
		}
		return nil
	})
}

// addProblem gives one student's bad file a row of its own, so that the others are still marked.
func (c *Class) addProblem(name string, err error) error {
	if err == nil || errors.Is(err, errLimit) {
		return err
	}
	c.Notebooks = append(c.Notebooks, File{Name: name, Problem: err})
	return nil
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// isNotebook allows for a browser having added .txt or .json.
func isNotebook(name string) bool {
	return strings.Contains(strings.ToLower(path.Base(name)), ".ipynb")
}

// isHidden is true of what Jupyter and macOS leave beside a notebook.
func isHidden(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		isDotFile := strings.HasPrefix(part, ".") && part != "." && part != ".."
		if isDotFile || part == "__MACOSX" {
			return true
		}
	}
	return false
}
