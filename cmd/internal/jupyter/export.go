package jupyter

import (
	_ "embed"
	"path/filepath"

	"puzzlebook/internal/atomicfile"
)

//go:embed jupyter_config.py
var exportConfig []byte

// configDir holds settings that only this JupyterLab reads, beside the user's own.
func (s *setup) configDir() string { return filepath.Join(s.cache, "config") }

// configureExport gives the export to HTML a sanitiser that leaves a notebook readable.
func (s *setup) configureExport() error {
	return atomicfile.Write(filepath.Join(s.configDir(), "jupyter_config.py"), exportConfig, 0o600)
}
