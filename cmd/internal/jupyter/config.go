package jupyter

import (
	"embed"
	"errors"
	"path/filepath"

	"puzzlebook/internal/atomicfile"
)

//go:embed *_config.py
var configs embed.FS

// configDir holds settings that only this JupyterLab reads, beside the user's own.
func (s *setup) configDir() string { return filepath.Join(s.cache, "config") }

// configure gives the export to HTML a sanitiser that leaves a notebook readable, and the server the notebooks to trust.
func (s *setup) configure() error {
	entries, err := configs.ReadDir(".")
	for _, entry := range entries {
		script, _ := configs.ReadFile(entry.Name()) // which has just been listed
		err = errors.Join(err, atomicfile.Write(filepath.Join(s.configDir(), entry.Name()), script, 0o600))
	}
	for name, content := range s.Trusted {
		err = errors.Join(err, atomicfile.Write(filepath.Join(s.configDir(), "trusted", name), content, 0o600))
	}
	return err
}
