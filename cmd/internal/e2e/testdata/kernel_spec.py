"""Checks the kernel with Jupyter's own client and conformance suite."""

import unittest
from unittest import mock

import jupyter_kernel_test
from jupyter_kernel_test.msgspec_v5 import validate_message

PATIENCE = 180
ENDLESS = '%%\nfmt.Print("running")\nfor {\n}'


class Puzzlebook(jupyter_kernel_test.KernelTests):
    kernel_name = "puzzlebook"
    language_name = "go"
    file_extension = ".go"
    code_hello_world = '%%\nfmt.Println("hello, world")'
    code_stderr = '%%\nfmt.Fprintln(os.Stderr, "oops")'
    code_generate_error = "%%\nundefined()"
    code_execute_result = (
        {"code": "6*7", "result": "42"},
        {"code": "1 < 2", "result": "true"},
    )
    code_display_data = (
        {"code": '%%\nnb.Show(nb.HTML("<b>hi</b>"))', "mime": "text/html"},
    )
    code_history_pattern = "6?7"
    supported_history_operations = ("tail", "range", "search")
    completion_samples = ({"text": "%hel", "matches": ["%help"]},)
    code_inspect_sample = "%help"
    complete_code_samples = ("1 + 2", "func f() {}", "%help")
    incomplete_code_samples = ("func f() {", "x := `a", "1 +")

    def execute_helper(self, code, **options):
        # The suite waits a tenth of a second for output, which a busy machine cannot promise.
        get = self.kc.iopub_channel.get_msg
        with mock.patch.object(
            self.kc.iopub_channel, "get_msg", lambda timeout: get(PATIENCE)
        ):
            return super().execute_helper(code, timeout=PATIENCE, **options)

    def finish(self, **options):
        printed = []
        reply = self.kc.execute_interactive(
            timeout=PATIENCE,
            output_hook=lambda m: printed.append(m["content"].get("text", "")),
            **options,
        )
        validate_message(reply, "execute_reply")
        return reply["content"], "".join(printed)

    def test_input(self):
        _, printed = self.finish(
            code='%%\nname, _ := nb.Input("Name?")\nfmt.Print("hello, ", name)',
            allow_stdin=True,
            stdin_hook=lambda _: self.kc.input("Zoé"),
        )
        self.assertEqual(printed, "hello, Zoé")

    def test_interrupt(self):
        reply = self.kc.execute_interactive(
            ENDLESS,
            timeout=PATIENCE,
            output_hook=lambda m: (
                m["msg_type"] == "stream" and self.km.interrupt_kernel()
            ),
        )
        self.assertEqual(reply["content"]["status"], "error")
        self.assertEqual(self.finish(code=self.code_hello_world)[1], "hello, world\n")

    def test_restart(self):
        self.assertEqual(self.finish(code="const before = 1")[0]["status"], "ok")
        self.km.restart_kernel()
        self.kc.wait_for_ready(PATIENCE)
        reply, _ = self.finish(code="before")
        self.assertEqual(reply["execution_count"], 1)
        self.assertIn("undefined: before", reply["evalue"])


if __name__ == "__main__":
    unittest.main(verbosity=2)
