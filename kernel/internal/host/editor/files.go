package editor

import (
	"os"
	"path/filepath"
	"strings"
)

// maxFiles keeps the list for a huge folder short enough to show.
const maxFiles = 500

// completeFile completes the last part of the path in code[start:cursor], which may be relative to dir.
func completeFile(dir, code string, start, cursor int) Completion {
	folder, typed := filepath.Split(code[start:cursor])
	found := Completion{Start: cursor - len(typed), End: cursor}
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(dir, folder)
	}
	entries, _ := os.ReadDir(folder) // a path that is being typed need not exist
	for _, entry := range entries {
		name := entry.Name()
		hidden := typed == "" && name[0] == '.'
		if !strings.HasPrefix(name, typed) || hidden || len(found.Matches) == maxFiles {
			continue
		}
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.IsDir() {
			name += "/"
		}
		found.Matches = append(found.Matches, Match{Text: name, Kind: "path"})
	}
	return found
}
