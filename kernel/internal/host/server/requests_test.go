package server

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestKernelInfoIsAnsweredOnShellAndControlWhileOtherWorkHangs(t *testing.T) {
	k := start(t)
	k.hang()
	k.Send("shell", "inspect_request", object{"code": "hang"})
	for _, channel := range []string{"shell", "control"} {
		reply := k.Finish(k.Send(channel, "kernel_info_request", nil)).Reply
		check(t, "version", reply["protocol_version"], "5.4")
		check(t, "language", reply["language_info"].(object)["name"], "go")
	}
}

func TestIsComplete(t *testing.T) {
	k := start(t)
	for code, want := range map[string]object{
		"x := 1":              {"status": "complete"},
		"for {":               {"status": "incomplete", "indent": "    "},
		"for {\n  x++":        {"status": "incomplete", "indent": "  "},
		"for {\n    if x {  ": {"status": "incomplete", "indent": "        "},
	} {
		check(t, code, k.Ask("is_complete_request", object{"code": code}), want)
	}
}

func TestCursorsCountCodePoints(t *testing.T) {
	k := start(t)
	const code = "😀 été x"
	got := k.Ask("complete_request", object{"code": code, "cursor_pos": 5})
	check(t, "completion", []any{got["matches"], got["cursor_start"], got["cursor_end"]}, []any{[]any{"ÉTÉ"}, 2.0, 5.0})
	for cursor, want := range map[int]object{5: {plainText: "été"}, 99: {plainText: "x"}, -1: {}} {
		check(t, "documentation", k.Ask("inspect_request", object{"code": code, "cursor_pos": cursor}),
			object{"status": "ok", "found": len(want) > 0, "data": want, "metadata": object{}})
	}
}

func TestTheEditorIsPreparedOnlyForAPerson(t *testing.T) {
	k := start(t)
	k.Run("print as nbconvert would")
	select {
	case <-k.prepared:
		t.Error("a cell prepared the editor")
	default:
	}
	k.Ask("history_request", object{"hist_access_type": "tail"})
	<-k.prepared
}

func TestHistory(t *testing.T) {
	k := start(t)
	for _, code := range []string{"value 1", "print (a)", "value 1"} {
		k.Run(code)
	}
	k.runWith(object{"code": "print unstored", "store_history": false})
	for request, want := range map[string]string{
		`{"hist_access_type":"tail","n":2}`:                            `[[1,2,"print (a)"],[1,3,"value 1"]]`,
		`{"hist_access_type":"tail","n":2,"output":true}`:              `[[1,2,["print (a)",null]],[1,3,["value 1","1"]]]`,
		`{"hist_access_type":"range","session":1,"start":2,"stop":3}`:  `[[1,2,"print (a)"]]`,
		`{"hist_access_type":"range","session":-1}`:                    `[]`,
		`{"hist_access_type":"search","pattern":"*(?)"}`:               `[[1,2,"print (a)"]]`,
		`{"hist_access_type":"search","pattern":"value*"}`:             `[[1,1,"value 1"],[1,3,"value 1"]]`,
		`{"hist_access_type":"search","pattern":"val*","unique":true}`: `[[1,3,"value 1"]]`,
	} {
		var content object
		if err := json.Unmarshal([]byte(request), &content); err != nil {
			t.Fatal(err)
		}
		got, _ := json.Marshal(k.Ask("history_request", content)["history"])
		check(t, request, string(got), want)
	}
}

func TestHistoryIsBounded(t *testing.T) {
	var h history
	for count := range historyCells + 5 {
		h.add(count, "x")
	}
	check(t, "the oldest cell", h.entries[0].count, 5)
	half := strings.Repeat("x", historyBytes/2)
	for count := range 3 {
		h.add(count, half)
	}
	check(t, "large cells kept", len(h.entries), 2)
}
