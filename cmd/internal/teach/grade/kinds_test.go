package grade

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

// documentedKinds returns a lesson of the exercises that the page on teaching adds to its first three cells.
func documentedKinds(t *testing.T) draft {
	t.Helper()
	page := string(testenv.Must(os.ReadFile(checkout + "/docs/teaching.md")))
	var exercises, cells []string
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(page, -1)[3:] {
		if strings.HasPrefix(block[1], "var ") {
			exercises = append(exercises, block[1])
		} else {
			cells = append(cells, block[1])
		}
	}
	return written(t, exercises...).atTheEnd(`var kinds = lesson.Lesson{Name: "kinds", Exercises: []lesson.Exercise{
	longestExercise, sumExercise, queueExercise, largestOfInts, largestOfWords}}`,
		solved("longest(words []string) string", `best := ""
	for _, word := range words { if utf8.RuneCountInString(word) > utf8.RuneCountInString(best) { best = word } }
	return best`),
		solved("sum()", `total := 0
	for n := 0; ; total += n { if _, err := fmt.Scan(&n); err != nil { break } }
	fmt.Println("Total:", total)`),
	).atTheEnd(cells...).atTheEnd(
		solved("Largest[T cmp.Ordered](items []T) T", "return slices.Max(items)"),
		"%%\nlesson.Score(kinds, longest, sum, NewQueue, Largest[int], Largest[string])")
}

func TestTheDocumentedKindsOfExercise(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	g, worked := newGrader(t), documentedKinds(t)
	blank, err := assign(t, g, worked.save())
	testenv.OK(t, err)
	wantNone(t, blank.String(), "été", "items []int", "Hidden")
	right := func() draft {
		d := blank.answered(worked, "longest", "sum", "Largest")
		d.Cells[d.last("type Queue")] = codeCell(`type Queue struct{ at map[int]int; first, next int }
func NewQueue() *Queue { return &Queue{at: map[int]int{}} }
func (q *Queue) Push(n int) { q.at[q.next] = n; q.next++ }
func (q *Queue) Pop() int { q.first++; return q.at[q.first-1] }`)
		return d
	}
	const scanning = "for n := 0; ; total += n { if _, err := fmt.Scan(&n); err != nil { break } }"
	markStudents(t, g,
		student{name: "blank", sees: "0", gets: "0", work: blank},
		student{name: "other designs", sees: "12", gets: "12", score: []string{"? of 0.5"},
			work: right().edit(scanning, "in.Split(bufio.ScanWords); for in.Scan() { n, _ := strconv.Atoi(in.Text()); total += n }",
				`fmt.Println("Total:", total)`, `fmt.Fprintf(out, "Total: %d  ", total); out.Flush()`).
				above("func sum", "var in, out = bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)")},
		student{name: "a crash in one group", sees: "10", gets: "10.5", work: right().edit(`best := ""`, "best := words[0]"),
			feedback: []string{"longest earns 2.5 of 4 points", "longest (no words) crashes", "longest (accents) passes"}},
		student{name: "a hidden group", sees: "12", gets: "11.5", work: right().edit("utf8.RuneCountInString(word)", "len(word)"),
			feedback: []string{"longest (accents) gives a wrong answer", "no été"}},
		student{name: "a space and a stack", sees: "6", gets: "6",
			work:     right().edit(`"Total:"`, `"Total: "`, "q.first++; return q.at[q.first-1]", "q.next--; return q.at[q.next]"),
			feedback: []string{"line 1: Total:·7", "line 1: Total:··7", "3 4", "x := NewQueue()\nx.Push(1)\nx.Push(2)\nx.Pop()<"}},
		student{name: "endless printing", sees: "9", gets: "9", work: right().edit(scanning, `for { fmt.Println("again") }`),
			feedback: []string{"after printing 1 MB"}},
	)
}

func TestAFunctionIsMarkedWithAWorkingType(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	g := newGrader(t)
	worked := documentedKinds(t).edit("largestOfWords}}", `largestOfWords, {Name: "second", Groups: []lesson.Group{
		{Name: "two", Points: 0.25, Cases: lesson.Cases{lesson.Call(1, 2)}},
		{Name: "more", Points: 8, Cases: lesson.Cases{lesson.Call(5, 6, 7)}}}}}}`, "Largest[string])", "Largest[string], second)").
		above("lesson.Score(", solved("second(all ...int) int",
			"q := NewQueue(); for _, n := range all { q.Push(n) }; q.Pop(); return q.Pop()"))
	blank, err := assign(t, g, worked.save())
	testenv.OK(t, err)
	work := blank.answered(worked, "second").edit("range all {", "range all[len(all)-2:] {")
	work.Cells[work.last("type Queue")] = codeCell(`type Queue struct{ last int }
func NewQueue() *Queue { return new(Queue) }
func (q *Queue) Push(n int) { q.last += n }
func (q *Queue) Pop() int { return q.last }`)
	markStudents(t, g, student{name: "with a mistake of its own too", sees: "0", gets: "0.25", work: work,
		feedback: []string{"second earns 0.25 points with a working version of NewQueue", "second (more) gives a wrong", "no q.items"}})
}
