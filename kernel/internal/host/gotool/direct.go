package gotool

// This file takes the last two steps of go build, compile and link, without the time that the
// go command spends deciding to. It is only a short cut: Build goes the long way whenever
// needsGoCommand says so, or a tool fails for any reason but a mistake in the cell.

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/build"
)

// needsGoCommand reports whether the build involves more than compiling one file and linking it.
func (f *Folder) needsGoCommand(s build.Settings, source build.Source, packages []*listed) bool {
	tools := f.tools
	switch {
	case source.Test, f.hasOwnFlags(s):
		return true
	case tools.indirect, tools.GOEXPERIMENT != "", tools.GOFIPS140 != "off":
		return true
	case tools.GOOS != runtime.GOOS, tools.GOARCH != runtime.GOARCH:
		return true
	case strings.Contains(source.Text, "ReadBuildInfo"): // only go build knows all its settings
		return true
	case slices.Contains(source.Imports, "C"), strings.Contains(source.Text, "//go:embed"), strings.Contains(source.Text, "//go:debug"):
		return true
	}
	entries, _ := os.ReadDir(f.dir) // main.go was just written there
	usesC := func(p *listed) bool { return !p.Standard && len(p.CgoFiles) > 0 }
	return slices.ContainsFunc(packages, usesC) || slices.ContainsFunc(entries, isOtherSource)
}

func changesBuild(flag string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
	return !slices.Contains([]string{"modcacherw", "buildvcs", "p", "trimpath"}, name)
}

func isOtherSource(entry os.DirEntry) bool {
	return entry.Name() != "main.go" && slices.Contains([]string{".go", ".s", ".syso"}, filepath.Ext(entry.Name()))
}

var placeInCode = regexp.MustCompile(`^\S+\.go:\d+(:\d+)?: `)

// isMistakeInCode tells what go build would only say again from a tool's trouble with its flags or files.
func isMistakeInCode(err error) bool {
	failure, ok := errors.AsType[*build.Failure](err)
	return ok && placeInCode.MatchString(failure.Output) && !strings.Contains(failure.Output, "could not import")
}

func (f *Folder) buildDirectly(ctx context.Context, s build.Settings, source build.Source, packages []*listed) (program string, err error) {
	var config strings.Builder
	var all []build.Package
	for _, p := range packages {
		all = append(all, p.Package)
		if p.Export != "" {
			fmt.Fprintf(&config, "packagefile %s=%s\n", p.ImportPath, p.Export)
		}
	}
	info := build.ModInfo(all)
	key := f.programKey(s, config.String()+info, source.Text)
	// The last program may still be running, and the store may hold it too, so it is never written over.
	program = filepath.Join(f.private, "cell")
	if err := removeIfThere(program); err != nil {
		return "", err
	}
	if f.programs.get(key, program) {
		return program, nil
	}
	if err := f.compileAndLink(ctx, s, key, config.String(), info, program); err != nil {
		return "", err
	}
	f.programs.put(key, program)
	return program, nil
}

// programKey is a hash of all that goes into a program. Go's cache names each compiled
// package's file for its content, so config changes with any edit to any of them.
func (f *Folder) programKey(s build.Settings, config, source string) string {
	compile, link := f.commands("", "", "", "")
	tools, _ := stampFiles(compile[0], link[0])
	inputs := fmt.Appendf(nil, "%q", []any{compile, link, tools, f.tools.GOVERSION, buildVariables(s.Env), config, source})
	return fmt.Sprintf("%x", sha256.Sum256(inputs))
}

func (f *Folder) commands(key, config, object, program string) (compile, link []string) {
	compile = append([]string{filepath.Join(f.tools.GOTOOLDIR, "compile")}, build.CompileFlags(f.tools.language, config, object)...)
	link = append([]string{filepath.Join(f.tools.GOTOOLDIR, "link")}, build.LinkFlags(key, config, program)...)
	if f.tools.GOOS == "darwin" {
		compile, link = append(compile, "-shared"), append(link, "-buildmode=pie")
	}
	return compile, link
}

func (f *Folder) compileAndLink(ctx context.Context, s build.Settings, key, config, info, program string) error {
	configFile, object := filepath.Join(f.private, "importcfg"), filepath.Join(f.private, "main.a")
	if err := os.WriteFile(configFile, []byte(config), 0o600); err != nil {
		return err
	}
	compile, link := f.commands(key, configFile, object, program)
	// Both tools end before a collection would pay off.
	env := append(f.env(s), "GOGC=off", "GOMEMLIMIT=1GiB", "GOROOT="+f.tools.GOROOT) // the linker writes GOROOT into the program
	// The program may outlive this folder, so it must not name it.
	if _, err := f.tool(ctx, env, append(compile, "-trimpath", f.dir+"=>"+build.ModulePath, "main.go")...); err != nil {
		return err
	}
	if err := os.WriteFile(configFile, []byte(config+info), 0o600); err != nil {
		return err
	}
	_, err := f.tool(ctx, env, append(link, object)...)
	return err
}
