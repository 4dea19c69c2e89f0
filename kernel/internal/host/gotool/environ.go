package gotool

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"puzzlebook/internal/library"
	"puzzlebook/kernel/internal/host/build"
)

// moduleFlag matches what GOFLAGS says about the user's own projects, which is not true of ours.
var moduleFlag = regexp.MustCompile(`(^|\s)['"]?--?mod(file)?=\S*`)

// environ returns env, mended so that the go command works on the module in dir however
// the user has set it up for other projects. Proxies, tags and the like stay as they are.
func environ(ctx context.Context, env []string, dir string) []string {
	return slices.Concat(env, overrides(ctx, env, dir))
}

func overrides(ctx context.Context, env []string, dir string) []string {
	// The go command finds its own GOROOT. Version managers leave that of another Go.
	own := []string{"PWD=" + dir, "GOROOT=", "GO111MODULE=on", "GOWORK=" + workspace(lookup(env, "GOWORK"), dir)}
	// Only the go command knows what `go env -w` has set.
	ask := exec.CommandContext(ctx, "go", "env", "GOFLAGS", "GOPROXY")
	ask.Dir, ask.Env = dir, slices.Concat(env, own)
	answer, err := ask.Output()
	if err != nil {
		return own // the next command fails too, and says why
	}
	flags, proxy, _ := strings.Cut(string(answer), "\n")
	if moduleFlag.MatchString(flags) {
		// An empty variable would not override `go env -w`.
		own = append(own, "GOFLAGS="+cmp.Or(moduleFlag.ReplaceAllString(flags, ""), " "))
	}
	if shared := lookup(env, library.EnvModules); shared != "" {
		own = append(own, "GOPROXY="+library.FileProxy(shared)+","+strings.TrimSpace(proxy))
	}
	return own
}

// workspace returns the GOWORK for dir: the named one if it uses dir, or else dir's own, or else none.
func workspace(named, dir string) string {
	if filepath.IsAbs(named) && uses(named, dir) {
		return named
	}
	own := filepath.Join(dir, "go.work")
	if _, err := os.Stat(own); err == nil && named != "off" {
		return own
	}
	return "off"
}

func uses(workFile, dir string) bool {
	text, err := os.ReadFile(workFile)
	if err != nil {
		return false
	}
	work, err := modfile.ParseWork(workFile, text, nil)
	return err == nil && slices.ContainsFunc(work.Use, func(use *modfile.Use) bool {
		return filepath.Clean(use.Path) == dir || filepath.Join(filepath.Dir(workFile), use.Path) == dir
	})
}

// lookup returns a variable's last value, which is the one that counts.
func lookup(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// ShellEnv is the environment for a user's own command in the folder. It leaves GOWORK
// unset where it can, as `go work init` and the commands after it need.
func (f *Folder) ShellEnv(ctx context.Context, s build.Settings) []string {
	env := environ(ctx, s.Env, f.dir)
	if lookup(env, "GOWORK") == "off" && lookup(s.Env, "GOWORK") != "off" {
		env = append(env, "GOWORK=auto")
	}
	return env
}
