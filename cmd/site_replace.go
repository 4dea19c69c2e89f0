package cmd

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// siteReceipt lists a site's files. What else is in its folder, such as a CNAME, is the user's, and stays.
const siteReceipt = ".puzzlebook-site.json"

// replaceSite has build fill a draft, and only then puts that in the place of the site in dir.
func replaceSite(dir string, build func(draft string) error) (err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	var last receipt
	if text, err := os.ReadFile(filepath.Join(dir, siteReceipt)); err == nil {
		_ = json.Unmarshal(text, &last) // with no receipt, every file is the user's
	}
	entries, _ := os.ReadDir(dir) // MkdirAll says what is wrong with it
	if last.Version == 0 && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return fmt.Errorf("%s holds files, and is not a site that this command wrote: give an empty folder with --out", dir)
	}

	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	draft := filepath.Join(dir, ".puzzlebook-draft")
	defer func() { err = errors.Join(err, os.RemoveAll(draft)) }()
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := build(draft); err != nil {
		return err
	}
	present, err := hashFiles(dir)
	if err != nil {
		return err
	}
	next := receipt{Version: 1}
	if next.Hashes, err = hashFiles(draft); err != nil {
		return err
	}
	for name, hash := range present {
		if next.Hashes[name] != "" && hash != last.Hashes[name] && hash != next.Hashes[name] {
			return fmt.Errorf("%s is not as this command left it: move it, or give another folder with --out", filepath.Join(dir, name))
		}
	}
	for name, hash := range present {
		if next.Hashes[name] == "" && hash == last.Hashes[name] {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	for name := range next.Hashes {
		target := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.Rename(filepath.Join(draft, name), target)); err != nil {
			return err
		}
	}
	text, err := json.MarshalIndent(next, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, siteReceipt), text, 0o666)
}

// hashFiles passes over what is hidden, such as a .git.
func hashFiles(dir string) (map[string]string, error) {
	hashes := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && strings.HasPrefix(name, ".") && entry.IsDir():
			return fs.SkipDir
		case strings.HasPrefix(name, ".") || entry.IsDir():
			return nil
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		hashes[name] = digest(content)
		return err
	})
	return hashes, err
}
