package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/sharp"
	"puzzlebook/kernel/internal/host/wire/wiretest"
)

// A capture is what an output sent, and when by a fake clock.
type capture struct {
	wiretest.Exchange
	times []time.Duration
}

func captured(t *testing.T, cell func(*output)) capture {
	t.Helper()
	var c capture
	synctest.Test(t, func(*testing.T) {
		began := time.Now()
		out := newOutput(func(msgType string, content, _ object) int {
			const headers = 400
			encoded, _ := json.Marshal(content)
			m := wiretest.Message{Type: msgType, Content: content, Size: headers + len(encoded)}
			c.Outputs, c.times = append(c.Outputs, m), append(c.times, time.Since(began))
			return m.Size
		}, newDisplayIDs(), 1)
		cell(out)
		out.close()
	})
	return c
}

func TestTextIsBatchedAndStaysInOrder(t *testing.T) {
	got := captured(t, func(out *output) {
		for range 1000 {
			out.Stream("stdout", "a")
		}
		out.Stream("stderr", "b")
		out.Display(plain("", "c"))
		out.Stream("stdout", "d")
		out.Result(plain("", "e"))
	})
	check(t, "output", got.Summary(),
		[]string{"stdout: " + strings.Repeat("a", 1000), "stderr: b", "display_data: c", "stdout: d", "execute_result: e"})
	check(t, "times", got.times, make([]time.Duration, 5))
}

func TestTextIsNotHeldUntilTheCellEnds(t *testing.T) {
	got := captured(t, func(out *output) {
		out.Stream("stdout", "working")
		time.Sleep(time.Hour)
	})
	check(t, "times", got.times, []time.Duration{batchTime})
}

func TestBatchesHoldWholeCharacters(t *testing.T) {
	text := "a" + strings.Repeat("é😀", batchSize)
	got := captured(t, func(out *output) { out.Stream("stdout", text) })
	check(t, "text", got.Stream("stdout"), text)
	for i, m := range got.Outputs {
		if !utf8.ValidString(m.Content["text"].(string)) {
			t.Errorf("batch %d cuts a character", i)
		}
	}
}

func TestOnlyTheLatestUpdateOfEachDisplayIsSent(t *testing.T) {
	got := captured(t, func(out *output) {
		for i := range 1000 {
			out.Display(plain("a", fmt.Sprint("a", i)))
			out.Display(plain("b", fmt.Sprint("b", i)))
		}
	})
	check(t, "output", got.Summary(),
		[]string{"display_data: a0", "display_data: b0", "update_display_data: a999", "update_display_data: b999"})
}

func TestFloodsStayUnderJupytersRateLimits(t *testing.T) {
	const window, maxMessages, maxBytes = 3 * time.Second, 3000, 3_000_000
	for name, cell := range map[string]func(*output){
		"text that JSON makes longer": func(out *output) { out.Stream("stdout", strings.Repeat("\x1b", maxText)) },
		"updates of many displays": func(out *output) {
			for i := range 8000 {
				out.Display(plain(fmt.Sprint(i%100), "x"))
			}
		},
	} {
		got := captured(t, cell)
		first, size := 0, 0
		for last, m := range got.Outputs {
			for size += m.Size; got.times[last]-got.times[first] > window; first++ {
				size -= got.Outputs[first].Size
			}
			if last-first >= maxMessages || size >= maxBytes {
				t.Fatalf("%s: %d messages and %d bytes in %v", name, last-first+1, size, window)
			}
		}
		if first == 0 {
			t.Errorf("%s: no flood, as it fitted in one window", name)
		}
	}
}

func TestAHundredMegabytesShowTheirStartAndEndInBoundedMemory(t *testing.T) {
	const total = 100 << 20
	chunk := strings.Repeat(strings.Repeat("x", 63)+"\n", 1024)
	var before, after runtime.MemStats
	heap := func(stats *runtime.MemStats) { runtime.GC(); runtime.ReadMemStats(stats) }
	got := captured(t, func(out *output) {
		heap(&before)
		for range total / len(chunk) {
			out.Stream("stdout", strings.Clone(chunk))
		}
		out.Stream("stdout", "the end\n")
		heap(&after)
	})
	if grown := int64(after.HeapAlloc - before.HeapAlloc); grown > total/5 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	shown := got.Stream("stdout")
	check(t, "the last lines", shown[len(shown)-72:], chunk[:64]+"the end\n")
	lost := total + len("the end\n") - len(shown)
	check(t, "notes", got.Stream("stderr"), (&usage{lineLimit: maxLines}).notice()+
		fmt.Sprintf("[Left out: 100 MB of text (%d lines). To keep everything, write it to a file.]\n", lost/64))
}

func TestAFloodLeavesItsFirstAndLastLinesAndTheCard(t *testing.T) {
	numbers := func(from, to int) (text string) {
		for i := from; i < to; i++ {
			text += fmt.Sprintln(i)
		}
		return text
	}
	for name, c := range map[string]struct {
		lines, limit int
		pause        time.Duration
		interrupted  bool
		whole        bool
	}{
		"past the limit":     {lines: maxLines + 1, limit: maxLines, pause: 100 * time.Microsecond},
		"past a lower limit": {lines: 300, limit: 200},
		"interrupted":        {lines: 5000, limit: maxLines, interrupted: true},
		"within the limit":   {lines: 5000, limit: maxLines, whole: true},
		"slow, interrupted":  {lines: 2000, limit: maxLines, pause: 10 * time.Millisecond, interrupted: true, whole: true},
	} {
		got := captured(t, func(out *output) {
			out.LimitLines(c.limit)
			for i := range c.lines {
				time.Sleep(c.pause)
				out.Stream("stdout", fmt.Sprintln(i))
			}
			if c.interrupted {
				out.cutFlood()
			}
			out.Display(plain("", "card"))
		})
		want := numbers(0, headLines) + numbers(c.lines-tailLines, c.lines)
		if c.whole {
			want = numbers(0, c.lines)
		}
		check(t, name, got.Stream("stdout"), want)
		check(t, name+": a note", strings.Contains(got.Stream("stderr"), fmt.Sprintf("(%d lines)", c.lines-20)), !c.whole)
		check(t, name+": word of the wait", strings.Contains(got.Stream("stderr"), floodNote), name == "past the limit")
		check(t, name+": the end", got.Summary()[len(got.Summary())-1], "display_data: card")
	}
}

func TestTextAfterABurstIsNotHeldForLong(t *testing.T) {
	got := captured(t, func(out *output) {
		out.Stream("stdout", strings.Repeat("\n", 50))
		time.Sleep(time.Hour)
	})
	check(t, "times", got.times, []time.Duration{batchTime, floodTime + batchTime})
}

func TestTooManyDisplaysLeaveTheLastOnesAndTheResult(t *testing.T) {
	const extra = 100
	got := captured(t, func(out *output) {
		for i := range maxOutputs + extra {
			out.Display(plain("", fmt.Sprint(i)))
		}
		out.Result(plain("", "done"))
	}).Summary()
	check(t, "outputs", len(got), maxOutputs+1+tailItems+1)
	check(t, "the end", got[len(got)-2:], []string{fmt.Sprint("display_data: ", maxOutputs+extra-1), "execute_result: done"})
	if note := got[maxOutputs]; !strings.Contains(note, fmt.Sprintf("Left out: %d displays", extra-tailItems)) {
		t.Errorf("the note is %q", note)
	}
}

func TestAnAnswerToAPromptRenewsTheLimits(t *testing.T) {
	page := strings.Repeat("\n", maxLines)
	got := captured(t, func(out *output) {
		out.Stream("stdout", page)
		out.renewLimits()
		out.Stream("stdout", page)
	})
	check(t, "lines", len(got.Stream("stdout")), 2*maxLines)
	check(t, "notes", got.Stream("stderr"), "")
}

func TestDisplaysTakeTheFormThatANotebookFileNeeds(t *testing.T) {
	for _, test := range []struct {
		mime  string
		value any
		want  string
	}{
		{"image/png", []byte{0x89, 'P'}, `{"image/png":"iVA=","text/plain":"[image/png]"}`},
		{"image/png", "iVA=", `{"image/png":"iVA=","text/plain":"[image/png]"}`},
		{"image/svg+xml", []byte("svg"), `{"image/svg+xml":"svg","text/plain":"[image/svg+xml]"}`},
		{"application/json", `{"a": 1}`, `{"application/json":{"a":1},"text/plain":"[application/json]"}`},
		{"application/json", []int{1}, `{"application/json":[1],"text/plain":"[application/json]"}`},
		{"application/json", `{"a"`, `{"application/json":"{\"a\"","text/plain":"[application/json]"}`},
		{"text/markdown", "*a*", `{"text/markdown":"*a*","text/plain":"*a*"}`},
		{plainText, math.NaN(), `{"text/plain":"NaN"}`},
		{plainText, strings.Repeat("x", maxDisplay+1<<20),
			`{"text/plain":"[Left out: a display of 33 MB, over the limit of 32 MB. Write it to a file instead.]"}`},
	} {
		d := newDisplay(pipe.Display{Data: object{test.mime: test.value}, Metadata: object{"not JSON": math.Inf(1)}})
		got, err := json.Marshal(d.content())
		check(t, fmt.Sprintf("%s (%v)", test.mime, err), string(got), `{"data":`+test.want+`,"metadata":{}}`)
	}
}

func TestASharpPictureIsShownAtHalfItsPixels(t *testing.T) {
	var picture bytes.Buffer
	check(t, "error", png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 2))), nil)
	for want, content := range map[string][]byte{`{}`: picture.Bytes(), `{"image/png":{"width":20}}`: sharp.Mark(picture.Bytes())} {
		got, _ := json.Marshal(newDisplay(pipe.Display{Data: object{"image/png": content}}).metadata)
		check(t, "metadata", string(got), want)
	}
}

func TestOnlyTheLatestDisplayIDsAreRemembered(t *testing.T) {
	ids := newDisplayIDs()
	for i := range rememberedDisplayIDs + 1 {
		ids.add(fmt.Sprint(i))
		ids.touch("0") // as a progress bar is updated
	}
	for i := range rememberedDisplayIDs + 2 {
		if want := i != 1 && i <= rememberedDisplayIDs; ids.touch(fmt.Sprint(i)) != want {
			t.Errorf("ID %d: known is not %v", i, want)
		}
	}
}
