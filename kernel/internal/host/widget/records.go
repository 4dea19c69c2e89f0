package widget

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/protocol/pipe"
)

// recordsFolder lies among Jupyter's checkpoints, which move with a notebook's folder and which Git users already ignore.
const recordsFolder = ".ipynb_checkpoints/puzzlebook-games"

// records keeps the last game of each cell on disk, move by move, so that it can be resumed after a restart.
// What a record holds, its version included, is the business of the cell's program.
type records struct {
	dir, notebook string
	latest        json.RawMessage
	latestView    *view
}

// files returns where a game is kept, in the order in which to look. The first tells copies of a notebook apart,
// the second outlasts a change of its name, and the last serves old notebooks, whose cells have no lasting ID.
func (r *records) files(game *view) (paths []string) {
	name, cell := filepath.Base(r.notebook), game.cell
	keys := [][]string{{name, cell.ID}, {cell.ID}, {name, "", cell.Source}}
	if cell.ID == "" {
		keys = keys[2:]
	}
	for _, key := range keys {
		sum := sha256.Sum256(fmt.Appendf(nil, "%q", key))
		paths = append(paths, filepath.Join(r.dir, recordsFolder, fmt.Sprintf("%x-%d.json", sum[:8], game.game)))
	}
	return paths
}

func (r *records) save(game *view) error {
	record := game.screen.Record
	if r.latestView == game && bytes.Equal(record, r.latest) {
		return nil
	}
	r.latest, r.latestView = record, nil
	for _, path := range r.files(game) {
		if err := atomicfile.Write(path, record, 0o644); err != nil {
			return err
		}
	}
	r.latestView = game
	return nil
}

// earlier returns a [pipe.Earlier] as JSON.
func (r *records) earlier(game *view) string {
	earlier := pipe.Earlier{Latest: r.latest}
	for _, path := range r.files(game) {
		if record, err := os.ReadFile(path); err == nil && json.Valid(record) {
			earlier.InCell = record
			break
		}
	}
	text, _ := json.Marshal(earlier) // both records are valid
	return string(text)
}
