package build

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// keptPrograms is how many programs stay on disk, for cells that are run again.
const keptPrograms = 16

// Source is the one file of a cell's program.
type Source struct {
	Text    string
	Imports []string
	Test    bool // build its tests and not its main
}

// Build leaves the source in main.go, and returns the path of its program.
// The compiler's complaints come as a *Failure.
func (f *Folder) Build(ctx context.Context, s Settings, source Source) (program string, err error) {
	packages, err := f.load(ctx, s, source.Imports)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(f.Dir, "main.go"), []byte(source.Text), 0o600); err != nil {
		return "", err
	}
	if f.needsGoCommand(s, source, packages) {
		return f.goBuild(ctx, s, source.Test)
	}

	var config strings.Builder
	for _, p := range packages {
		if p.Export != "" {
			fmt.Fprintf(&config, "packagefile %s=%s\n", p.ImportPath, p.Export)
		}
	}
	// A compiled package's file is named for its content, so the name changes with any edit.
	program = filepath.Join(f.Private, fmt.Sprintf("cell-%.8x", sha256.Sum256([]byte(f.stamp+config.String()+source.Text))))
	if _, err := os.Stat(program); err != nil {
		if err := f.compileAndLink(ctx, s, config.String(), program); err != nil {
			return "", err
		}
	}
	f.markUsed(program)
	return program, nil
}

// needsGoCommand reports whether the build involves more than compiling one file and linking it.
func (f *Folder) needsGoCommand(s Settings, source Source, packages []*listed) bool {
	changesBuild := func(flag string) bool {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		return !slices.Contains([]string{"mod", "modcacherw", "buildvcs", "p", "trimpath"}, name)
	}
	usesC := func(p *listed) bool { return !p.Standard && len(p.CgoFiles) > 0 }
	entries, _ := os.ReadDir(f.Dir) // main.go was just written there
	isOtherSource := func(entry os.DirEntry) bool {
		return entry.Name() != "main.go" && slices.Contains([]string{".go", ".s", ".syso"}, filepath.Ext(entry.Name()))
	}
	return source.Test || len(s.Flags) > 0 || f.tools.GOEXPERIMENT != "" || f.tools.GOOS != runtime.GOOS ||
		slices.Contains(source.Imports, "C") || strings.Contains(source.Text, "//go:embed") ||
		slices.ContainsFunc(strings.Fields(f.tools.GOFLAGS), changesBuild) ||
		slices.ContainsFunc(packages, usesC) || slices.ContainsFunc(entries, isOtherSource)
}

// compileAndLink takes the last two steps of go build, without the time that it spends deciding to.
func (f *Folder) compileAndLink(ctx context.Context, s Settings, config, program string) error {
	configFile, object, linked := filepath.Join(f.Private, "importcfg"), filepath.Join(f.Private, "main.a"), filepath.Join(f.Private, "linked")
	if err := os.WriteFile(configFile, []byte(config), 0o600); err != nil {
		return err
	}
	compile := []string{
		filepath.Join(f.tools.GOTOOLDIR, "compile"), "-o", object, "-p", "main", "-lang", f.languageVersion(),
		"-complete", "-dwarf=false", "-nolocalimports", "-importcfg", configFile, "-pack",
	}
	link := []string{filepath.Join(f.tools.GOTOOLDIR, "link"), "-o", linked, "-importcfg", configFile, "-s", "-w"}
	if f.tools.GOOS == "darwin" {
		compile, link = append(compile, "-shared"), append(link, "-buildmode=pie")
	}
	// Both tools end before a collection would pay off.
	env := append(slices.Clip(s.Env), "GOGC=off", "GOMEMLIMIT=1GiB")
	if _, err := f.tool(ctx, env, append(compile, "main.go")...); err != nil {
		return err
	}
	if _, err := f.tool(ctx, env, append(link, object)...); err != nil {
		return err
	}
	return os.Rename(linked, program)
}

func (f *Folder) languageVersion() string {
	text, _ := os.ReadFile(filepath.Join(f.Dir, "go.mod")) // go list has just accepted it
	if file, err := modfile.ParseLax("go.mod", text, nil); err == nil && file.Go != nil {
		return version.Lang("go" + file.Go.Version)
	}
	return version.Lang(runtime.Version())
}

func (f *Folder) markUsed(program string) {
	f.programs = append(slices.DeleteFunc(f.programs, func(other string) bool { return other == program }), program)
	if len(f.programs) > keptPrograms {
		_ = os.Remove(f.programs[0]) // at worst it stays until shutdown
		f.programs = f.programs[1:]
	}
}

func (f *Folder) goBuild(ctx context.Context, s Settings, test bool) (program string, err error) {
	program = filepath.Join(f.Private, "cell")
	command := []string{"build"}
	if test {
		command = []string{"test", "-c", "-vet=off"}
		main, tests := filepath.Join(f.Dir, "main.go"), filepath.Join(f.Dir, "main_test.go")
		if err := os.Rename(main, tests); err != nil {
			return "", err
		}
		defer func() { err = errors.Join(err, os.Rename(tests, main)) }()
	}
	_, err = f.goCommand(ctx, s, command[0], slices.Concat(command[1:], []string{"-o", program}, s.Flags, []string{"."})...)
	return program, err
}
