package handin

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/number"
)

// The limits on all zip files together.
const (
	maxEntries   = 20_000
	maxGigabytes = 4
	maxNesting   = 1 // a student's own zip file, inside the class's
)

var errLimit = errors.New("past the limit")

// addZip unpacks the notebooks in a zip file. They get names of our own on disk, so no entry can choose where it lands.
func (c *Class) addZip(file, prefix string, nesting int) error {
	archive, err := zip.OpenReader(file)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return fmt.Errorf("cannot be read as a zip file: %w", err)
	}
	defer archive.Close() //nolint:errcheck // it is only read
	if err := c.checkLimits(archive.File); err != nil {
		return err
	}
	for _, entry := range archive.File {
		name := path.Join(prefix, nameOf(entry))
		switch {
		case wanted(entry):
			err = c.addProblem(name, c.addEntry(entry, name, nesting))
		case !isHidden(nameOf(entry)) && !entry.FileInfo().IsDir():
			c.Others = append(c.Others, name)
		}
		if errors.Is(err, errLimit) {
			return err
		}
	}
	return nil
}

// checkLimits refuses a zip file that is too large before any of it is unpacked. archive/zip holds each entry to its stated size.
func (c *Class) checkLimits(entries []*zip.File) error {
	c.entries += len(entries)
	if c.entries > maxEntries {
		return fmt.Errorf("%w of %s in zip files", errLimit, number.Of(maxEntries, "file"))
	}
	for _, entry := range entries {
		if wanted(entry) && !tooLarge(entry) {
			c.unpacked += entry.UncompressedSize64
		}
	}
	if c.unpacked > maxGigabytes<<30 {
		return fmt.Errorf("%w of %d GB of zipped notebooks", errLimit, maxGigabytes)
	}
	return nil
}

func (c *Class) addEntry(entry *zip.File, name string, nesting int) error {
	const encrypted = 1 // a bit of the flags
	switch {
	case tooLarge(entry):
		return fmt.Errorf("larger than the limit of %d MB", notebook.MaxMegabytes)
	case entry.Flags&encrypted != 0:
		return errors.New("zipped with a password")
	case isZip(name) && nesting == maxNesting:
		return errors.New("a zip file three deep: unzip it first")
	}
	file, err := unpack(entry, c.scratch)
	if err != nil {
		return fmt.Errorf("cannot be unzipped: %w", err)
	}
	if isZip(name) {
		return c.addZip(file, name, nesting+1)
	}
	c.Notebooks = append(c.Notebooks, File{Name: name, Path: file})
	return nil
}

func unpack(entry *zip.File, dir string) (string, error) {
	content, err := entry.Open()
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(dir, "handed-in-")
	if err != nil {
		return "", errors.Join(err, content.Close())
	}
	_, err = io.Copy(file, content)
	return file.Name(), errors.Join(err, content.Close(), file.Close())
}

func wanted(entry *zip.File) bool {
	name := nameOf(entry)
	return entry.Mode().IsRegular() && !isHidden(name) && (isNotebook(name) || isZip(name))
}

func tooLarge(entry *zip.File) bool { return entry.UncompressedSize64 > notebook.MaxMegabytes<<20 }

// nameOf reads a name that Windows wrote, too: in the zip format's old code page, and with backslashes.
func nameOf(entry *zip.File) string {
	name := entry.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a meaning there
	}
	return strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(name, `\`, "/")), "/")
}
