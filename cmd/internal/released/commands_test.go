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

// both runs a command line that must succeed, on the release and on this source, and returns what each printed.
func both(t *testing.T, args ...string) (released, current string) {
	t.Helper()
	old, err := exec.CommandContext(t.Context(), testenv.ReleaseBinary(t), args...).Output()
	if err != nil {
		t.Fatalf("the release fails on %q: %v", args, err)
	}
	var stdout, stderr strings.Builder
	if code := cmd.Run(os.DirFS(checkout), args, strings.NewReader(""), &stdout, &stderr); code != 0 {
		t.Fatalf("%q now exits with %d: %s", args, code, &stderr)
	}
	return string(old), stdout.String()
}

var (
	commandList = regexp.MustCompile(`(?s)Available Commands:\n(.*?)\n\n`)
	aliasList   = regexp.MustCompile(`Aliases:\n(.*)`)
	flagLine    = regexp.MustCompile(`(?m)^ +(-\w, )?(--[\w-]+)( \S)?.*?(\(default [^)]*\))?$`)
)

func TestCommandsAndFlagsRemain(t *testing.T) {
	t.Parallel()
	flags := 0
	for queue := [][]string{{}, {"kernel"}}; len(queue) > 0; queue = queue[1:] { // the kernel is hidden from the help
		command := queue[0]
		released, current := both(t, slices.Concat(command, []string{"--help"})...)
		for _, promise := range promises(released) {
			flags++
			if !slices.Contains(promises(current), promise) {
				t.Errorf("puzzlebook %s has lost %q", strings.Join(command, " "), promise)
			}
		}
		for _, name := range subcommands(released) {
			if name != "help" && name != "completion" {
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
