package cmd

import (
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/internal/atomicfile"
	"puzzlebook/kernel/board"
)

const (
	worksheetName = "worksheet.html"
	keyName       = "key.html"
)

// wordingFlags adds the flags that replace a sheet's own words.
func wordingFlags(cmd *cobra.Command, task string) *board.Wording {
	var w board.Wording
	cmd.Flags().StringVar(&w.Name, "name-label", "", `the `+"`TEXT`"+` in place of "Name"`)
	cmd.Flags().StringVar(&w.Task, "task-label", "", "the `TEXT` in place of "+task)
	cmd.Flags().StringVar(&w.Key, "key-label", "", `the `+"`TEXT`"+` in place of "answer key"`)
	return &w
}

// boardName is board.txt for the first puzzle of a set, counted from 0, and then board-2.txt and so on.
func boardName(i int) string {
	if i == 0 {
		return "board.txt"
	}
	return fmt.Sprintf("board-%d.txt", i+1)
}

// saveSheets writes a worksheet, its key and any boards into a folder, in place of those of an earlier run.
// It writes nothing if any other file is in the way, such as the other puzzle's sheet.
func saveSheets(cmd *cobra.Command, dir string, worksheet, key board.Sheet, boards []string) error {
	names, texts := []string{worksheetName, keyName}, append([]string{worksheet.HTML(), key.HTML()}, boards...)
	for i := range boards {
		names = append(names, boardName(i))
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("--out %s: %w", dir, atomicfile.Cause(err))
	}
	earlier := earlierSheets(dir, isWordSearch(texts[0]))
	for i, name := range names {
		path := filepath.Join(dir, name)
		switch found, err := os.ReadFile(path); {
		case errors.Is(err, fs.ErrNotExist), slices.Contains(earlier, name):
		case err != nil:
			return err
		case string(found) != texts[i]:
			return fmt.Errorf("%s is not from an earlier worksheet of %s: move it, or choose another folder", path, cmd.CommandPath())
		}
	}
	for i, name := range names {
		err := atomicfile.Save(filepath.Join(dir, name), func(w io.Writer) error {
			_, err := io.WriteString(w, texts[i])
			return err
		})
		if err != nil {
			return err
		}
	}
	for _, name := range earlier {
		if slices.Contains(names, name) {
			continue
		}
		if err := os.Remove(filepath.Join(dir, name)); err != nil { // it would pass for a board of the new set
			return err
		}
	}
	reportSaved(cmd, dir, names, worksheet, key)
	return nil
}

func reportSaved(cmd *cobra.Command, dir string, names []string, worksheet, key board.Sheet) {
	switch last := len(names) - 1; {
	case last < 2:
		cmd.PrintErrf("Wrote %s and %s in %s.\n", worksheetName, keyName, dir)
	case last == 2:
		cmd.PrintErrf("Wrote %s, %s and %s in %s.\n", worksheetName, keyName, names[last], dir)
	default:
		cmd.PrintErrf("Wrote %s, %s and %s to %s in %s.\n", worksheetName, keyName, names[2], names[last], dir)
	}
	for i, sheet := range []board.Sheet{worksheet, key} {
		if err := sheet.CheckFit(); err != nil {
			cmd.PrintErrf("Warning: in %s, %v.\n", names[i], err)
		}
	}
}

// isWordSearch tells the two puzzles' sheets apart, those of earlier releases too.
func isWordSearch(sheet string) bool { return strings.Contains(sheet, `<table class="pb-grid"`) }

// earlierSheets returns the files in a folder that we wrote for one of the puzzles. A sheet is known by the
// class of its frame, and a board by being one of those on such a sheet, labels and all.
func earlierSheets(dir string, wordSearch bool) (names []string) {
	tags, spacing := regexp.MustCompile(`<[^>]*>`), regexp.MustCompile(`[\s|-]+`)
	var shown string
	for _, name := range []string{worksheetName, keyName} {
		page, _ := os.ReadFile(filepath.Join(dir, name)) // what cannot be read is not known to be ours
		if strings.Contains(string(page), "<body>\n"+`<div class="pb-board pb-sheet `) && isWordSearch(string(page)) == wordSearch {
			names = append(names, name)
			shown += spacing.ReplaceAllString(html.UnescapeString(tags.ReplaceAllString(string(page), "")), "")
		}
	}
	entries, _ := os.ReadDir(dir)
	isBoardName, isLabelled := regexp.MustCompile(`^board(-\d+)?\.txt$`), regexp.MustCompile(`^ +0 .*\n +-+\n *A\| `)
	for _, entry := range entries {
		if !isBoardName.MatchString(entry.Name()) {
			continue
		}
		text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		if isLabelled.Match(text) && strings.Contains(shown, spacing.ReplaceAllString(string(text), "")) {
			names = append(names, entry.Name())
		}
	}
	return names
}
