package play

import (
	"strings"
	"testing"

	"puzzlebook/internal/protocol/pipe"
)

// These records are as commit eaeac9a wrote them, one for each of newTables. Never change them.
func TestReleasedRecordsResume(t *testing.T) {
	const letters = "rwvqzwqfit/upnpqhimww/kbvtdqlkaa/pmsdbztrnh/fjeyejripg/snladmvmch/zpirdcouhi/zpotarugxj/vsvtpnktzc/tujoowdvzm"
	for i, c := range []struct{ record, shows string }{
		{`{"Version":1,"Start":"wordsearch ` + letters + ` 2","Moves":["3 3 5 1"],"End":"` + letters + ` words=2 D3-F1",` +
			`"Summary":"1 word found","Code":"game := nb.Must(wordsearch.ParseGame(\"` + letters +
			` words=2 D3-F1\", dictionary)) // the dictionary is \"two\""}`, "words=2 D3-F1"},
		{`{"Version":1,"Start":"chiffres","End":"3 5 6 6 7 100 -\u003e 200; 5 + 3 = 8",` +
			`"Summary":"[3] [5] [6] [6] [7] [100] → 200, with 1 step",` +
			`"Code":"game := nb.Must(chiffres.ParseGame(\"3 5 6 6 7 100 -\u003e 200; 5 + 3 = 8\"))"}`, "200; 5 + 3 = 8"},
		{`{"Version":1,"Start":"pousse 3","End":"3x3 L1 T2 B3","Computer":" ","Summary":"3 moves",` +
			`"Code":"game := nb.Must(pousse.ParseGame(\"3x3 L1 T2 B3\"))"}`, "3x3 L1 T2 B3"},
		{`{"Version":1,"Start":"spelling\nSo far: \n a  b\n","Moves":["a","b"],"End":"spelling\nSo far: ab\n a  b\n",` +
			`"Summary":"2 moves","Code":"for _, move := range []string{\"a\", \"b\"} { game.Play(move) } // on a new game"}`, `"a", "b"`},
	} {
		record := strings.ReplaceAll(c.record, "spelling", "*play.spelling") // the name of its type
		resumed := recordOf(t, newTables()[i], after(pipe.Earlier{InCell: []byte(record)}), "resume")
		if !strings.Contains(resumed.Text, c.shows) || strings.Contains(resumed.Text, "the earlier game") {
			t.Errorf("%s resumes as:\n%s", c.record, resumed.Text)
		}
	}
}
