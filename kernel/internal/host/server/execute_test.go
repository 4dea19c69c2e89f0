package server

import (
	"fmt"
	"strings"
	"testing"

	"puzzlebook/kernel/internal/host/wire/wiretest"
)

func TestACellIsBracketedByStatusAndEchoed(t *testing.T) {
	k := start(t)
	id := k.Start("print a\nshow b\nprint c\nvalue d")
	var got []string
	for range 7 {
		m := k.Await("output", func(m wiretest.Message) bool { return m.ParentID == id && m.Channel == "iopub" })
		summary := fmt.Sprint(m.Type, " ", m.Content["execution_state"], m.Content["execution_count"])
		got = append(got, strings.ReplaceAll(summary, "<nil>", ""))
	}
	check(t, "messages", strings.Fields(strings.Join(got, " ")),
		strings.Fields("status busy execute_input 1 stream display_data stream execute_result 1 status idle"))
	check(t, "reply", k.Next("execute_reply").Content,
		object{"status": "ok", "execution_count": 1.0, "payload": []any{}, "user_expressions": object{}})
}

func TestALaterCellUpdatesADisplay(t *testing.T) {
	k := start(t)
	check(t, "first use", k.Run("show bar").Summary(), []string{"display_data: bar"})
	again := k.Run("show bar")
	check(t, "second use", again.Summary(), []string{"update_display_data: bar"})
	check[any](t, "ID", again.Outputs[0].Content["transient"], object{"display_id": "bar"})
}

func TestAnErrorIsPublishedAndReplied(t *testing.T) {
	got := start(t).Run("print before\nwrong")
	check(t, "output", got.Summary(), []string{"stdout: before", "error: wrong"})
	check(t, "reply", got.Reply, object{
		"status": "error", "execution_count": 1.0, "ename": "CompileError", "evalue": "wrong", "traceback": []any{"first", "second"},
	})
}

func TestSilentAndUnstoredCellsAreNotCounted(t *testing.T) {
	k := start(t)
	k.Run("print counted")
	silent := k.runWith(object{"code": "print a\nshow b\nvalue c\nwrong", "silent": true})
	check(t, "silent output", silent.Summary(), nil)
	check(t, "silent status", silent.Reply["status"], "error")
	check(t, "unstored output", k.runWith(object{"code": "print a", "store_history": false}).Summary(), []string{"stdout: a"})
	check(t, "count", k.Run("print counted").Reply["execution_count"], 2.0)
}

func TestStopOnError(t *testing.T) {
	for stop, want := range map[bool]string{true: "aborted", false: "ok"} {
		t.Run(fmt.Sprint(stop), func(t *testing.T) {
			k := start(t)
			failing := k.Send("shell", "execute_request", object{"code": "ask\nwrong", "stop_on_error": stop})
			waiting := []string{k.Start("print a"), k.Start("print b")}
			k.Ask("kernel_info_request", nil) // so the others have arrived
			k.Answer(k.Next("input_request").ID, "")
			check(t, "the failing cell", k.Finish(failing).Reply["status"], "error")
			later := k.Start("print later")
			for _, id := range waiting {
				got := k.Finish(id)
				check[any](t, "a waiting cell", got.Reply["status"], want)
				check(t, "whether it has no number", got.Reply["execution_count"] == nil, stop)
				check(t, "whether it was silent", got.Outputs == nil, stop)
			}
			check(t, "a cell sent after the error", k.Finish(later).Stream("stdout"), "later")
		})
	}
}

func TestTheKernelOutlivesBadRequestsAndItsOwnPanics(t *testing.T) {
	k := start(t)
	for _, bad := range []struct {
		msgType string
		content object
		cause   string
	}{
		{"execute_request", object{"code": "panic oops"}, "internal error, please report it: oops"},
		{"execute_request", object{"code": 1}, "malformed execute_request"},
		{"complete_request", object{"code": "a", "cursor_pos": "1"}, "malformed complete_request"},
		{"shutdown_request", object{"restart": "yes"}, "malformed shutdown_request"},
		{"history_request", object{"hist_access_type": "all"}, `"all" is not range, tail or search`},
		{"debug_request", nil, "does not support debug_request"},
	} {
		if got := k.Ask(bad.msgType, bad.content); got["status"] != "error" || !strings.Contains(fmt.Sprint(got["evalue"]), bad.cause) {
			t.Errorf("%s %v gives %v", bad.msgType, bad.content, got)
		}
	}
	check(t, "the next cell", k.Run("print on").Stream("stdout"), "on")
}

func TestUserExpressionsAreRefusedOneByOne(t *testing.T) {
	reply := start(t).runWith(object{"code": "", "user_expressions": object{"x": "1"}}).Reply
	check(t, "the cell", reply["status"], "ok")
	check(t, "the expression", reply["user_expressions"].(object)["x"].(object)["status"], "error")
}

func TestInput(t *testing.T) {
	k := start(t)
	id := k.Start("ask Name?\npassword Word?\nask More?")
	first := k.Next("input_request")
	check(t, "prompt", first.Content, object{"prompt": "Name?", "password": false})
	k.Answer(first.ID, "Zoé")
	second := k.Next("input_request")
	check(t, "prompt", second.Content, object{"prompt": "Word?", "password": true})
	k.Answer(first.ID, "a late answer")
	k.Answer("", "from a console")
	k.Answer(k.Next("input_request").ID, endOfInput)
	check(t, "output", k.Finish(id).Summary(), []string{"stdout: <Zoé><from a console>", "error: input has ended"})
}

func TestInputFailsAtOnceWhereItIsNotAllowed(t *testing.T) {
	got := start(t).runWith(object{"code": "ask Name?", "allow_stdin": false})
	check(t, "output", got.Summary(), []string{"error: nobody can answer a prompt here"})
}

func TestInterruptEndsOnlyTheRunningCell(t *testing.T) {
	k := start(t)
	interrupt := func() {
		check(t, "interrupt_reply", k.Finish(k.Send("control", "interrupt_request", nil)).Reply, object{"status": "ok"})
	}
	id := k.hang()
	interrupt()
	check(t, "a running cell", k.Finish(id).Reply["ename"], "Interrupted")

	id = k.Start("ask Name?")
	k.Next("input_request")
	interrupt()
	check(t, "a cell at a prompt", k.Finish(id).Reply["status"], "error")

	interrupt()
	id = k.Start("ask Name?")
	k.Answer(k.Next("input_request").ID, "on")
	check(t, "the cell after an idle interrupt", k.Finish(id).Summary(), []string{"stdout: <on>"})
}

func TestShutdownEndsARunningCellAndIsAnswered(t *testing.T) {
	k := start(t)
	cell := k.hang()
	reply := k.Finish(k.Send("control", "shutdown_request", object{"restart": true})).Reply
	check(t, "reply", reply, object{"status": "ok", "restart": true})
	check(t, "the cell", k.Finish(cell).Reply["status"], "error")
	<-k.stopped
}

func TestAReloadedPageReachesTheRunningCell(t *testing.T) {
	k := start(t)
	id := k.Start("click board")
	check(t, "metadata", k.Next("comm_open").Metadata, object{"version": "2.1.0"})

	page := wiretest.Dial(t, k.config).Greet()
	check[any](t, "comms", page.Ask("comm_info_request", object{"target_name": "jupyter.widget"})["comms"],
		object{"board": object{"target_name": "jupyter.widget"}})
	check[any](t, "another target's comms", page.Ask("comm_info_request", object{"target_name": "other"})["comms"], object{})
	page.Send("shell", "comm_msg", object{"comm_id": "board"})
	check(t, "output", k.Finish(id).Summary(), []string{"stdout: comm_msg", "comm_close: <nil>"})
}

func TestTheKernelLooksBusyAgainAfterARequestDuringACell(t *testing.T) {
	k := start(t)
	cell := k.hang()
	busy := func(m wiretest.Message) bool { return m.ParentID == cell && m.Content["execution_state"] == "busy" }
	k.Await("the first busy status", busy)
	k.Ask("kernel_info_request", nil)
	k.Await("the second busy status", busy)
}
