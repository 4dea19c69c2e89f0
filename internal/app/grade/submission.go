package grade

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/app/notebook"
	"puzzlebook/internal/base/lesson"
	"puzzlebook/internal/base/lesson/decl"
)

const maxMegabytes = 256

// A File is a handed-in notebook, with the name that its row gets.
type File struct{ Name, Path string }

// Find returns the notebooks at the given paths, looking through folders at any depth, and the other files that it saw.
func Find(paths []string) (notebooks []File, others []string, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", root, errors.Unwrap(err))
		}
		if !info.IsDir() {
			notebooks = append(notebooks, File{root, root})
			continue
		}
		err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			file := File{name, filepath.Join(root, name)}
			if len(paths) > 1 {
				file.Name = file.Path
			}
			switch {
			case err != nil && name == ".":
				return fmt.Errorf("%s: %w", root, errors.Unwrap(err))
			case err != nil: // a folder that cannot be read gets a row that says so
				notebooks = append(notebooks, file)
			case name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX"):
				if entry.IsDir() {
					return fs.SkipDir
				}
			case entry.IsDir():
			case strings.Contains(strings.ToLower(entry.Name()), ".ipynb"): // a browser may have added .txt or .json
				notebooks = append(notebooks, file)
			default:
				others = append(others, file.Name)
			}
			return nil
		})
		if err != nil {
			return nil, nil, err
		}
	}
	return notebooks, others, nil
}

// A submission is what counts in a notebook.
type submission struct {
	lesson       lesson.Lesson
	program      decl.Program
	syntaxErrors []string
}

func read(path string) (submission, error) {
	var s submission
	data, err := readFile(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot be read: %w", pathError.Err)
	}
	if err != nil {
		return s, err
	}
	n, err := notebook.Parse(data)
	if err != nil {
		return s, err
	}
	for _, cell := range n.Cells {
		if cell.Type != "code" {
			continue
		}
		if err := s.program.Add(string(cell.Source)); err != nil {
			s.syntaxErrors = append(s.syntaxErrors, err.Error())
		}
	}
	s.lesson, err = s.recognise(n.Lesson())
	return s, err
}

func readFile(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a file that can be read")
	case info.Size() > maxMegabytes<<20:
		return nil, fmt.Errorf("larger than the limit of %d MB: clear its outputs", maxMegabytes)
	}
	return os.ReadFile(path)
}

// recognise goes by the notebook's label or, since code gets pasted into new notebooks, by its functions.
func (s submission) recognise(label string) (lesson.Lesson, error) {
	declared := func(l lesson.Lesson) int {
		return len(slices.DeleteFunc(slices.Clone(l.Exercises), func(e lesson.Exercise) bool { return !s.program.Declares(e.Declaration()) }))
	}
	likeliest := slices.MaxFunc(lesson.All(), func(a, b lesson.Lesson) int { return declared(a) - declared(b) })
	if labelled, err := lesson.Named(label); err == nil && declared(labelled) == declared(likeliest) {
		return labelled, nil
	}
	if declared(likeliest) == 0 {
		return lesson.Lesson{}, errors.New("holds no function of any lesson")
	}
	return likeliest, nil
}

// cell returns the code that checks some exercises.
func (s submission) cell(exercises []lesson.Exercise) string {
	var roots, checks []string
	for _, e := range exercises {
		roots = append(roots, e.Roots()...)
		checks = append(checks, fmt.Sprintf("%s.Exercise(%q, %s)", checkPackage, e.Name, e.Expression()))
	}
	parts := []string{checkImport}
	needed := s.program.Needed(roots, []string{"main", checkPackage})
	for _, imports := range []bool{true, false} { // Go wants imports first
		for _, d := range needed {
			if (d.Import != "") == imports {
				parts = append(parts, d.Source)
			}
		}
	}
	return strings.Join(slices.Concat(parts, []string{"%%"}, checks), "\n")
}
