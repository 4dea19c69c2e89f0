"""Types at `jupyter console` in a terminal, and prints what it shows."""

import os
import pty
import sys

pid, terminal = pty.fork()
if pid == 0:
    os.execv(
        sys.executable,
        [
            sys.executable,
            "-m",
            "jupyter_console",
            "--kernel=puzzlebook",
            "--simple-prompt",
        ],
    )


def await_text(text):
    shown = b""
    while text.encode() not in shown:
        more = os.read(terminal, 4096)
        if not more:
            sys.exit(f"the console ended before showing {text!r}")
        sys.stdout.buffer.write(more)
        sys.stdout.flush()
        shown += more


for prompt, typed in [
    ("In [1]:", "func double(n int) int { return 2 * n }\n"),
    ("In [2]:", 'name, _ := nb.Input("Name" + "?")\n'),
    ("Name?", "Ada\n"),
    ("In [3]:", "fmt.Sprint(name, double(21))\n"),
    ("In [4]:", "\x04"),
    ("really want to exit", "y\n"),
]:
    await_text(prompt)
    os.write(terminal, typed.encode())
await_text("Shutting down")
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
