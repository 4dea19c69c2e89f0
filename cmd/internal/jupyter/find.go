package jupyter

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// oldestLab is the first JupyterLab in which live views work.
const oldestLab = 4

// findLab returns the command that starts JupyterLab: the user's own, or else a private one in cache.
func findLab(ctx context.Context, cache string, notes io.Writer) ([]string, error) {
	for _, argv := range [][]string{{"jupyter-lab"}, {"jupyter", "lab"}} {
		program, err := exec.LookPath(argv[0])
		if err != nil {
			continue
		}
		argv[0] = program
		// A version manager's shim is on PATH even when the program behind it is not.
		version, err := task(ctx, append(argv, "--version")...).Output()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			continue
		}
		first, _, _ := strings.Cut(string(version), ".")
		if major, err := strconv.Atoi(first); err == nil && major < oldestLab {
			fmt.Fprintf(notes, "The JupyterLab on PATH is too old (%s): live views need version %d.\n",
				strings.TrimSpace(string(version)), oldestLab)
			break
		}
		return argv, nil
	}
	private := LabEnvironment(filepath.Join(cache, "jupyter"))
	return []string{filepath.Join(private.Bin(), "jupyter-lab")}, private.Ensure(ctx, notes)
}

// lacksAnywidget reports whether the Jupyter that program belongs to is known to lack the extension.
func lacksAnywidget(ctx context.Context, program string) bool {
	program, err := filepath.EvalSymlinks(program)
	if err != nil {
		return false
	}
	bin := filepath.Dir(program)
	has := func(dataDir string) bool { return exists(filepath.Join(dataDir, anywidgetFile)) }
	if has(filepath.Join(bin, "..", "share", "jupyter")) { // the usual place, which saves starting Python
		return false
	}
	text, err := task(ctx, filepath.Join(bin, "jupyter"), "--paths", "--json").Output()
	var paths struct{ Data []string }
	return err == nil && json.Unmarshal(text, &paths) == nil && !slices.ContainsFunc(paths.Data, has)
}
