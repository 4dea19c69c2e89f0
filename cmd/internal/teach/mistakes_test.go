package teach

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/internal/protocol/verdict"
)

// A mistake is one edit of a worked solution, with what the feedback has to say.
type mistake struct {
	name, exercise string
	right, wrong   string
	says           []string
}

func says(parts ...string) []string { return parts }

// catches builds one program that holds a renamed, edited copy of a function for each mistake.
func catches(t *testing.T, lessonName string, mistakes []mistake) {
	t.Helper()
	t.Parallel()
	program, checks := declarations(t, "solutions/"+lessonName), ""
	sources := map[string]string{}
	for _, c := range course.ReadCode(readLesson(t, "solutions/"+lessonName)) {
		for _, d := range c.Decls {
			sources[d.Name()] = d.Source
		}
	}
	for i, m := range mistakes {
		e := verdict.Exercise{Name: m.exercise, Function: m.exercise}
		if sources[e.Function] == "" {
			e.Function = "Cell." + e.Name
		}
		source := sources[e.Function]
		if !strings.Contains(source, m.right) {
			t.Fatalf("%s: %q is not in the worked %s", m.name, m.right, m.exercise)
		}
		rename := func(code string) string {
			return regexp.MustCompile(`\b`+e.Name+`\b`).ReplaceAllString(code, fmt.Sprint(e.Name, i))
		}
		program += rename(strings.Replace(source, m.right, m.wrong, 1)) + "\n"
		checks += fmt.Sprintf("fmt.Println(\"=====\")\ncheck.Exercise(%q, %s)\n", e.Name, rename(e.Expression()))
	}
	feedback := strings.Split(openKernel(t)(program+"%%\n"+checks), "=====\n")[1:]
	for i, m := range mistakes {
		t.Run(m.name, func(t *testing.T) {
			t.Log("\n" + feedback[i]) // -v shows what a student would read
			wantAll(t, feedback[i], append(m.says, "✗ "+m.exercise)...)
		})
	}
}

func TestCompareMistakes(t *testing.T) {
	const wrapping = `for length := 3; length <= len(board); length++ {
		word, n := "", len(board)
		for i := range length { word += string(board[(row+i*rowStep[direction]+9*n)%n][(column+i*columnStep[direction]+9*n)%n]) }
		all = append(all, word); continue`
	catches(t, "compare", []mistake{
		{"a hidden variable", "search", "low = middle + 1", "low := middle + 1; _ = low",
			says("makes a second low", "low := middle + 1", "write = in place of :=")},
		{"search skips the last word left", "search", "low <= high", "low < high",
			says(`search(["ant"], "ant")`, "Expected  0", "Got       -1", "off-by-one")},
		{"search starts past the end", "search", "len(words)-1", "len(words)",
			says("crashes", "index out of range", "if word == words[middle]", "off-by-one")},
		{"search keeps the middle", "search", "low = middle + 1", "low = middle",
			says("does not finish", `search(["ant"], "ants")`, "one past it")},
		{"search skips two", "search", "middle - 1", "middle - 2", says("gave up without looking there")},
		{"search from end to end", "search", "(low + high) / 2", "low", says("100,000", "right but slow")},
		{"the seed is ignored", "makeBoard", "newGenerator(seed)", "newGenerator(63)", says("makeBoard(0)", "board of seed 63")},
		{"filled by columns", "makeBoard", "board[row] +=", "board[column] +=", says("column by column", "the first difference")},
		{"rows labelled by numbers", "boardText", "'A'+row", "'0'+row", says(`Line 3 should be "A| a b"`)},
		{"one edge is forgotten", "fits", " && lastColumn < len(board[0])", "", says("off the board", "does not wrap", "→ the edge")},
		{"a step too many", "fits", "row + (length-1)", "row + length", says("length-1 steps")},
		{"only square boards", "fits", "len(board[0])", "len(board)", says("not square")},
		{"row and column swapped", "wordAt", "row+i*rowStep[direction]][column+i*columnStep[direction]",
			"column+i*columnStep[direction]][row+i*rowStep[direction]",
			says("board[row][column]")},
		{"a missing direction", "allStrings", "direction < 8", "direction < 7",
			says("None of your strings runs NW (direction 7)", "C2 → A0: iea is missing", "relies on fits and wordAt")},
		{"wrapping at the edge", "allStrings", "for length := 3; fits(board, row, column, direction, length); length++ {", wrapping,
			says("wraps round the edge", "→ the edge")},
		{"two-letter strings", "allStrings", "length := 3", "length := 2", says("too short")},
		{"no long strings", "allStrings", "length := 3; ", "length := 3; length < 10 && ", says("Only long ones are missing")},
		{"the last row is left out", "allStrings", "row < len(board)", "row < len(board)-1", says("start in row 2")},
		{"index 0 taken for absent", "countWords", ">= 0", "> 0", says("0 means found")},
		{"the array overflows", "storeWords", "count < len(words) && ", "", says("index out of range [200]", "Stop storing")},
		{"every string is stored", "storeWords", " && search(dictionary, word) >= 0", "", says("not in the dictionary")},
		{"a single pass", "bubbleSort", "end > 0; end--", "end > 0; end = 0", says("more passes", "Expected", "Yours")},
		{"a swap loses a word", "bubbleSort", "words[i], words[i+1] = words[i+1], words[i]", "words[i] = words[i+1]",
			says("lost in a swap")},
		{"found twice", "markFound", " || found[i]", "", says("2 times in a row", "news only once")},
		{"-1 as an index", "markFound", "i < 0 || ", "", says("-1 is not an index")},
		{"wanted is ignored", "listWords", " == wanted", "", says("equals wanted")},
		{"only the first direction", "onBoard", "direction < 8", "direction < 1", says("all eight directions")},
		{"the dictionary is not asked", "judge", "search(words, word) < 0", "false", says("not in the dictionary")},
		{"x does not exit", "play", "return\n", "\n", says(`types ["x"]`, "asked for more")},
		{"l and s swapped", "play", "found, false", "found, true", says(`After "s"`, `"cat owe ten"`)},
		{"the game cannot be won", "play", "countFound(found) < len(words)", "countFound(found) <= len(words)",
			says("you found all the words")},
		{"printing in place of say", "play", "found := make", "say = func(s string) { fmt.Println(s) }; found := make",
			says("not what you print", "Printed   Computer has found")},
		{"copies stay unfound", "markNextCopy", "if words[i] == word &&", "if i == search(words, word) &&", says("one more copy")},
	})
}

func TestChiffresMistakes(t *testing.T) {
	const squares = "if n := numbers[i]; n*n == target { return []string{workedLine(n, '*', n, target)}, true }; "
	const sloppy = "result, ok := combine(numbers[i], op, numbers[j])"
	const roundsDown = sloppy + "; if op == '/' { result, ok = max(numbers[i], numbers[j])/min(numbers[i], numbers[j]), true }"
	catches(t, "chiffres", []mistake{
		{"an inexact division", "combine", " && a%b == 0", "", says("combine(3, '/', 2)", "3 / 2 is not exact", "a%b == 0")},
		{"zero as a result", "combine", " && a != b", "", says("combine(2, '-', 2)", "1 or more")},
		{"a negative result", "combine", "a, b = b, a", "", says("put the larger first")},
		{"three marks", "toggle", "clear(marked)", "", says("A third mark first clears")},
		{"unmarking clears both", "toggle", " && !marked[i]", "", says("only that one")},
		{"a tile stays in the list", "replace", " && k != j", "", says("could be used twice")},
		{"removed by value", "replace", "k != i && k != j", "k >= 0 && number != numbers[i] && number != numbers[j]",
			says("The other 6 has gone too")},
		{"the caller's list is overwritten", "replace", "make([]int, 0, len(numbers)-1)", "numbers[:0]", says("Build a new list")},
		{"a press with one mark", "press", "len(at) != 2", "false", says("exactly two numbers")},
		{"a refused step goes through", "press", "if !ok {", "if !ok && false {", says("When combine refuses")},
		{"a tile used twice", "solve", "for j := i + 1", squares + "for j := i + 1",
			says("solve([3], 9)", `In "3 * 3 = 9", the 3 is used twice`)},
		{"a tile paired with itself", "solve", "j := i + 1", "j := i",
			says("in solve", "if lines, solved := solve", "never pair a number with itself")},
		{"the solver rounds a division down", "solve", sloppy, roundsDown, says("7 / 2 is not exact")},
		{"a tile is no solution", "solve", "slices.Contains(numbers, target)", "len(numbers) == 1 && numbers[0] == target",
			says("itself a tile")},
		{"no division", "solve", `"+-*/"`, `"+-*"`, says("8 / 2 = 4", "every operator")},
		{"lines backwards", "solve", "append([]string{workedLine(numbers[i], op, numbers[j], result)}, lines...)",
			"append(lines, workedLine(numbers[i], op, numbers[j], result))",
			says("backwards")},
		{"two results are never combined", "solve", "if !ok {",
			"if !ok || len(numbers) == 3 && j < 2 && !slices.Contains(chiffres.Pool24(), numbers[2]) {",
			says("can be made")},
		{"the best starts at zero", "nearest", "best := numbers[0]", "best := 0", says("Start with one of the tiles")},
		{"the first way is kept", "fewestTiles", "(best == 0 || rest+1 < best)", "best == 0", says("may not be the shortest")},
		{"failure counts as few", "fewestTiles", "rest > 0 && ", "", says("returns 0 found no way")},
		{"stop is never asked", "nearestUntil", "if stop() {", "if false {", says("does not finish", "Ask stop in each call")},
		{"the work is thrown away", "nearestUntil", "if stop() {\n\t\treturn best", "if stop() {\n\t\treturn 0",
			says("the work is not lost")},
		{"the original's overflow", "cappedProduct", "int(a)*int(b)", "int(a*b)", says("cappedProduct(200, 200)", "wraps round to -25536")},
		{"30000 is refused", "cappedProduct", "> 30000", ">= 30000", says("30000 or less")},
		{"a pen above the list", "rowUnderPen", "y < 40", "(y-40)/15 < 0", says("rowUnderPen(39, 1)", "rounds towards zero")},
		{"a pen below the list", "rowUnderPen", "y >= 40+", "y > 40+", says("index out of range")},
	})
}

func TestPousseMistakes(t *testing.T) {
	catches(t, "pousse", []mistake{
		{"a link both ways", "Accept", "= neighbour", "= neighbour; neighbour.Neighbours['W'] = c", says("b has a to the W", "one way")},
		{"no test for nil", "Display", "next != nil", "true", says("nil pointer", "on the first of [ ]", "Test for nil")},
		{"always east", "Display", "c.Neighbours[direction]", "c.Neighbours['E']", says("Use the direction that you are given")},
		{"a push that does not stop at a gap", "Move", " && held != ' '", "",
			says("on the first of [ ][X]", "Expected  [X][X]", "Got       [X][ ]", "did not stop at the gap", "Yours")},
		{"the new token is passed on", "Move", "direction, held)", "direction, token)", says("held before")},
		{"an empty line counted as a straight", "IsStraight", "c.Token == ' '", "false",
			says("on the first of [ ]", "An empty line is not a straight")},
		{"any full line is a straight", "IsStraight", "next.Token == c.Token && ", "", says("[X][O]", "the same token")},
		{"links one way", "newRow", "row[i].Accept('W', row[i-1])", "", says("row[1] has row[0] to the W", "two calls")},
		{"upside down", "newGrid", "Accept('S'", "Accept('N'", says("Row 0 is in the north")},
		{"no edges", "NewSmartCell", ", 'W': Edge{}", "", says("an Edge under each")},
		{"no test of a gap", "testMove", `move("X.O", 'X') == "XXO" &&` + "\n\t\t" + `move(".X.", 'O') == "OX." &&`, "",
			says("does not stop at a gap", "beyond a gap")},
		{"a wrong expectation", "testMove", `== "OXO"`, `== "XOO"`, says("reject correct code")},
		{"no test of an empty line", "testStraight", `!isStraight("...") && `, "", says("a line with no tokens")},
		{"moves counted from 0", "push", "number-1,", "number,", says("Moves count from 1")},
		{"R goes east", "push", "Move('W'", "Move('E'", says("R enters at the last cell")},
		{"anybody's straights", "countStraights", "grid[i][0].Token == token && ", "", says("this player's token")},
		{"own goals are missed", "winner", "theirs > mine || ", "", says("moved last, but")},
		{"a tie wins", "winner", "mine > theirs", "mine > 0", says("equally many straights")},
		{"repetition is missed", "winner", " || made[key]", "", says("has made this board before")},
		{"anybody's repetition", "winner", "string(player) + ", "", says("the same player made")},
		{"the opponent's straights are ignored", "choose", " - countStraights(grid, other(me))", "", says("count for both players")},
		{"a win is missed", "choose", "1000*lead", "1000*min(lead, 0)", says("wins at once")},
	})
}

func TestTheExtraCreditBlamesThePartAtFault(t *testing.T) {
	t.Parallel()
	run, program := openKernel(t), declarations(t, "solutions/pousse")
	for _, m := range [][3]string{
		{"c.token = token\n", "\n", "Move has to keep the token"},
		{"c.neighbours[direction] = neighbour", "c.neighbours['E'] = neighbour", "Accept has to store"},
		{"&SmartCell{' ',", "&SmartCell{'.',", "NewSmartCell has to make"},
		{"c.token == token && c.neighbours", "c.neighbours", "A SmartCell's Holds"},
	} {
		if !strings.Contains(program, m[0]) {
			t.Fatalf("%q is not in the worked copy", m[0])
		}
		const check = "%%\ncheck.Exercise(\"NewSmartCell\", NewSmartCell)"
		wantAll(t, run(strings.Replace(program, m[0], m[1], 1)+check), "or a method that the case calls", "Hint (a guess): ", m[2])
	}
}
