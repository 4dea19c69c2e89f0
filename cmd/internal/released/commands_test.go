package released

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlebook/cmd"
	"puzzlebook/internal/testenv"
)

// run returns what a command line prints. It must succeed.
func run(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if code := cmd.Run(os.DirFS(checkout), args, strings.NewReader(""), &stdout, &stderr); code != 0 {
		t.Fatalf("%q now exits with %d: %s", args, code, &stderr)
	}
	return stdout.String()
}

// both returns what a command line prints on a release, and now.
func both(t *testing.T, release string, args ...string) (released, current string) {
	t.Helper()
	return runRelease(t, release, args...), run(t, args...)
}

func runRelease(t *testing.T, release string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), testenv.ReleaseBinary(t, release), args...)
	command.Dir = testenv.Release(t, release) // in this checkout it would take this library for its own
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%s fails on %q: %v", release, args, err)
	}
	return string(printed)
}

var (
	commandList = regexp.MustCompile(`(?s)Available Commands:\n(.*?)\n\n`)
	aliasList   = regexp.MustCompile(`Aliases:\n(.*)`)
	flagLine    = regexp.MustCompile(`(?m)^ +(-\w, )?(--[\w-]+)( \S)?.*?(\(default [^)]*\))?$`)
)

func TestShownCommandsAndFlagsRemain(t *testing.T) {
	t.Parallel()
	code, flags := shownCode(t), 0
	for queue := [][]string{{}, {"kernel"}}; len(queue) > 0; queue = queue[1:] { // the kernel is hidden from the help
		command := queue[0]
		released, current := both(t, testenv.Version2, slices.Concat(command, []string{"--help"})...)
		for _, promise := range promises(released) {
			flags++
			if slices.Contains(promises(current), promise) {
				continue
			}
			if name := strings.Trim(strings.Fields(promise)[0], ","); showsWord(code, name) && !inChangelog(name) {
				t.Errorf("puzzlebook %s has lost %q", strings.Join(command, " "), promise)
			}
		}
		for _, name := range subcommands(released) {
			if name != "help" && name != "completion" && slices.Contains(subcommands(current), name) {
				queue = append(queue, slices.Concat(command, []string{name}))
			}
		}
	}
	if flags < 200 {
		t.Errorf("only %d promises were read from the release's help", flags)
	}
}

func subcommands(help string) (names []string) {
	for _, list := range commandList.FindAllStringSubmatch(help, -1) {
		for line := range strings.Lines(list[1]) {
			names = append(names, strings.Fields(line)[0])
		}
	}
	return names
}

// promises lists what a page of help offers to scripts: commands, aliases, and flags with their defaults.
func promises(help string) []string {
	all := subcommands(help)
	for _, list := range aliasList.FindAllStringSubmatch(help, -1) {
		all = append(all, strings.Fields(strings.ReplaceAll(list[1], ",", ""))...)
	}
	for _, match := range flagLine.FindAllStringSubmatch(help, -1) {
		short, name, takesValue, standard := match[1], match[2], match[3] != "", match[4]
		if takesValue {
			name += " VALUE"
		}
		all = append(all, name, short+name, strings.TrimSpace(name+" "+standard))
	}
	return slices.Compact(all)
}
