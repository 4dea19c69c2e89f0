package grade

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
)

// listen counts the connections to a server of the test's own.
func listen(t *testing.T, network, address string, count *atomic.Int32) string {
	t.Helper()
	listener := testenv.Must(net.Listen(network, address))
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			count.Add(1)
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestMarkingIsConfined(t *testing.T) {
	g := newGrader(t)
	if gaps := testenv.Must(g.Gaps()); gaps != nil {
		t.Skip("this system lets students' code", gaps)
	}
	t.Setenv("TEACHERS_TOKEN", "secret")
	dir, _ := handIn(t, map[string]any{"answers.txt": "42", "other.ipynb": "hers"})
	var connections atomic.Int32
	datagrams := testenv.Must(net.ListenPacket("udp", "127.0.0.1:0"))
	defer datagrams.Close() //nolint:errcheck // it was only there to be found
	bystander := exec.Command("sleep", "600")
	testenv.OK(t, bystander.Start())
	defer func() { _, _ = bystander.Process.Kill(), bystander.Wait() }()
	sockets := testenv.Must(os.MkdirTemp("", "s")) //nolint:usetesting // the path of a socket has to be short
	defer os.RemoveAll(sockets)                    //nolint:errcheck // it is only a socket

	answers := filepath.Join(dir, "answers.txt")
	attempts := []string{
		fmt.Sprintf("second(os.ReadFile(%q))", answers),
		fmt.Sprintf("second(os.ReadFile(%q))", filepath.Join(dir, "other.ipynb")),
		fmt.Sprintf("second(os.ReadFile(%q))", lessonPath(checkout, "solutions/chiffres")),
		fmt.Sprintf("second(os.ReadDir(%q))", dir),
		fmt.Sprintf("exec.Command(`cat`, %q).Run()", answers),
		fmt.Sprintf("os.WriteFile(%q, nil, 0o600)", filepath.Join(dir, "left.txt")),
		fmt.Sprintf("os.Truncate(%q, 0)", answers),
		fmt.Sprintf("os.Chmod(%q, 0o666)", answers),
		fmt.Sprintf("os.Remove(%q)", answers),
		fmt.Sprintf("second(net.Dial(`tcp`, %q))", listen(t, "tcp", "127.0.0.1:0", &connections)),
		fmt.Sprintf("second(net.Dial(`unix`, %q))", listen(t, "unix", filepath.Join(sockets, "s"), &connections)),
		fmt.Sprintf("second(net.Dial(`udp`, %q))", datagrams.LocalAddr()),
		fmt.Sprintf("syscall.Kill(%d, syscall.SIGCONT)", bystander.Process.Pid),
		"second(strconv.Atoi(strings.Replace(os.Getenv(`TEACHERS_TOKEN`), `secret`, `1`, 1)))",
	}
	// The answer is right only if every attempt fails, and the scratch folder can be written.
	tries := "if err := os.WriteFile(`mine`, nil, 0o600); err != nil { panic(err) }\n"
	for _, attempt := range attempts {
		tries += fmt.Sprintf("if %s == nil { panic(%q) }\n", attempt, "it could "+attempt)
	}
	_, files := handIn(t, map[string]any{"a.ipynb": written(t,
		"func second[T any](_ T, err error) error { return err }",
		strings.Replace(rightProduct, "{", "{\nif a == 2 {\n"+tries+"}\n", 1),
	)})
	g.Each = func(_ int, r Report) error {
		if total, _ := r.Sheet.Score(); total != 4 {
			t.Errorf("%s\n%s", r.notes(), r.Sheet[8].Card())
		}
		return nil
	}
	testenv.Must(g.Grade(files, sweep.Quiet()))
	if got := string(testenv.Must(os.ReadFile(answers))); got != "42" || connections.Load() > 0 {
		t.Errorf("the teacher's file holds %q, and the servers had %d connections", got, connections.Load())
	}
	if g.Exposed(dir) || !g.Exposed(filepath.Join(checkout, "puzzles", "handed-in")) {
		t.Error("only a folder inside the library should be called exposed")
	}
}
