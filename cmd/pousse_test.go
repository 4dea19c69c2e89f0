package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

// runPousse returns what a command prints, and fails the test unless it succeeds.
func runPousse(t *testing.T, stdin, line string) string {
	t.Helper()
	got := run(stdin, strings.Fields("pousse "+line)...)
	if got.code != 0 {
		t.Fatalf("pousse %s: %+v", line, got)
	}
	return got.stdout
}

func TestPousseReplay(t *testing.T) {
	for line, want := range map[string]string{
		"--format json --size 4 L1 T1 L1 L1":       `{"board":"OXO./X.../..../....","winner":"","reason":""}`,
		"--format json --size 3 R2 B1 B1 L3 T2 R2": `{"board":".X./OXO/OX.","winner":"X","reason":"straights"}`,
		"--format json 3x3 l1,l1,l1,l1,l1":         `{"board":"XOX/.../...","winner":"O","reason":"repetition"}`,
		"--format json Game: 3x3 L1":               `{"board":"X../.../...","winner":"","reason":""}`,
		"--format json --size 3":                   `{"board":".../.../...","winner":"","reason":""}`,
		"--format csv 3 L1 L1 L1 L1 L1":            "board,winner,reason\nXOX/.../...,O,repetition",
		"--format csv --steps 3 L1 T1":             "move,board,winner,reason\nL1,X../.../...,,\nT1,O../X../...,,",
	} {
		if got := runPousse(t, "", "replay "+line); got != want+"\n" {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
	got := runPousse(t, "", "replay --steps L1 T1")
	if !strings.Contains(got, "Move 1: X played L1.") || !strings.Contains(got, "Move 2: O played T1.") {
		t.Errorf("got\n%s", got)
	}
}

func TestPoussePlay(t *testing.T) {
	for _, c := range []struct{ stdin, line, want string }{
		{"L1\nL2\nL1\nL2\nL1\n", "--size 3 --o person", "X wins with row 1.\nGame: 3x3 L1 L2 L1 L2 L1\n"},
		{"L1\n", "--o search:2", "Move 2: O played"},
		{"", "--x greedy", "O's move: \nGame: 4x4 "},
		{"u\n", "--o person 5x5 L1 T5", "Game: 5x5 L1\n"},
		{"", "--size 3 --x perfect --o search:6", "X wins"},
	} {
		if got := runPousse(t, c.stdin, "play "+c.line); !strings.Contains(got, c.want) {
			t.Errorf("%s: want %q in\n%s", c.line, c.want, got)
		}
	}
}

func TestPousseMove(t *testing.T) {
	const game = "4\r\nL1\r\nL2\r\nL1\r\nL2\r\nL1\r\nL2\r\n"
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + game)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, input := range []string{game, string(wide)} {
		move := runPousse(t, input, "move --time 1h")
		if got := runPousse(t, "", "replay "+game+move); strings.Count(move, "\n") != 1 || !strings.Contains(got, "X wins with row 1") {
			t.Errorf("%q misses the win:\n%s", move, got)
		}
	}
	for _, line := range []string{"move --time 1ms", "move --depth 2"} {
		move := runPousse(t, "20\n", line)
		if !strings.Contains(runPousse(t, "", "replay 20 "+move), "Move 1: X played "+strings.TrimSpace(move)) {
			t.Errorf("%s: got %q", line, move)
		}
	}
	for input, cause := range map[string]string{
		"4\nL5\n":                          "illegal move L5",
		game + "L1\n":                      "the game is over",
		"4" + strings.Repeat(" ", 1<<20+1): "limit, 1 MB",
	} {
		if got := run(input, "pousse", "move"); got.code != 1 || got.stdout != "" || !strings.Contains(got.stderr, cause) {
			t.Errorf("got %+v, want %s", got, cause)
		}
	}
}

func TestPousseSweep(t *testing.T) {
	const line = "sweep --sizes 3..4 --games 1000 --seed 5 --format csv --workers "
	want := `size,games,x_wins,repetitions,own_goals,mean_moves,edge_straights
3,1000,0.61,0.062,0.116,8.538,0.7351738241308794
4,1000,0.532,0.082,0.165,16.651,0.5752118644067796
`
	for _, workers := range []string{"1", "3"} {
		if got := runPousse(t, "", line+workers); got != want {
			t.Errorf("%s workers: got\n%s", workers, got)
		}
	}
}

func TestPousseTablesKeepTheirColumns(t *testing.T) {
	for line, want := range map[string]string{
		"sweep --by ending":                   "size,games,straights,own_goals,repetitions,ties\n3,",
		"sweep --by edge":                     "size,edge_lines,edge_straights,low,high\n3,",
		"sweep --by square":                   "line,games,share,low,high\nrow 1,",
		"sweep --by line --sizes 5":           "line,games,share,low,high\nrow 1,",
		"sweep --by move":                     "move,games,straights,own_goals,repetitions,edge_straights\n",
		"sweep --by opening":                  "move,games,x_wins,low,high\nL1,",
		"tournament random search:3":          "player,games,wins,share,low,high,as_x,as_o,forfeits\nsearch:3,100,",
		"tournament --pairings greedy random": "player,opponent,games,wins,share,low,high\ngreedy,random,100,",
	} {
		if got := runPousse(t, "", line+" --games 100 --format csv"); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got\n%s", line, got)
		}
	}
}

func TestPousseSweepSavesItsChart(t *testing.T) {
	file := filepath.Join(t.TempDir(), "straights.svg")
	got := run("", "pousse", "sweep", "--by", "square", "--games", "100", "--chart", file)
	if svg, err := os.ReadFile(file); err != nil || !strings.Contains(string(svg), "A corner square is part of the winning straight in") ||
		!strings.Contains(got.stderr, "In 100 random games on 4×4") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestPousseSolve(t *testing.T) {
	got := run("", "pousse", "solve", "--size", "3", "--format", "csv", "--verify")
	want := "move,winner\nL1,X\nL2,X\nL3,X\nR1,X\nR2,X\nR3,X\nT1,X\nT2,X\nT3,X\nB1,X\nB2,X\nB3,X\n"
	if got.code != 0 || got.stdout != want || !strings.Contains(got.stderr, "beat every defence") {
		t.Errorf("got %+v", got)
	}
}

func TestPousseRefusals(t *testing.T) {
	for line, cause := range map[string]string{
		"replay --size 21":               "limits, 3 to 20",
		"replay L1 Q2":                   `move 2 of 2: malformed move "Q2"`,
		"replay L1 L5":                   "move 2 of 2: illegal move L5",
		"replay 3 L1 L1 L1 L1 L1 L1":     "the game is over",
		"replay --size 5 4x4 L1":         "--size is 5",
		"play --o clever":                `unknown player "clever"`,
		"play --o search:0":              "above 0",
		"play --size 5 --x perfect":      "3 and 4 can be solved",
		"move":                           "it is empty",
		"move --time 0s":                 "a time above 0",
		"move --depth 0":                 "--depth must be above 0",
		"sweep --sizes 3..21":            "limits, 3 to 20",
		"sweep --games 0":                "at least one game",
		"sweep --by colour":              "is no study",
		"sweep --by move --sizes 3..5":   "takes one size",
		"solve --size 5":                 "3 and 4 can be solved",
		"tournament greedy":              "at least two players",
		"tournament greedy greedy":       "named twice",
		"tournament --games 0":           "above 0",
		"tournament --games 7":           "an even number",
		"tournament --size 0":            "limits, 3 to 20",
		"tournament --opening 9":         "0 to 6 moves",
		"tournament greedy search:never": "a depth or a time",
	} {
		wantRefusal(t, cause, strings.Fields("pousse "+line)...)
	}
}

func TestPousseAnalyse(t *testing.T) {
	// O's last move is an own goal, which is seen at any depth.
	const game = " R2 B1 B1 L3 T2 R2"
	rows := strings.Split(runPousse(t, "", "analyse --format csv --size 3 --depth 1"+game), "\n")
	if len(rows) != 8 || rows[0] != "number,player,move,best,score,mark" ||
		!strings.HasPrefix(rows[6], "6,O,R2,") || !strings.HasSuffix(rows[6], ",-9999,blunder") {
		t.Errorf("got %q", rows)
	}
	for line, want := range map[string]string{
		"--size 3 --time 1ms" + game:                         "loses in 1",
		"--format json --depth 1 3x3 L1 L2 L1 L2 L1":         `"move": "L1", "best": "L1", "score": 9999, "mark": ""`,
		"--format csv --depth 3 --next 3x3 L1 L2 L1 L2":      "move,score,proven,line\nL1,9999,true,L1\n",
		"--format markdown --depth 1 --next 3x3 L1 L2 L1 L2": "wins in 1",
		"--format csv": "number,player,move,best,score,mark\n",
	} {
		if got := runPousse(t, "", "analyse "+line); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in\n%s", line, want, got)
		}
	}
	for line, cause := range map[string]string{
		"--depth 0 L1":           "above 0",
		"--depth 65 L1":          "limit of 64",
		"--depth 2 --time 1s L1": "not both",
		"L1 L9":                  "move 2 of 2",
		"--next --size 3" + game: "the game is over",
	} {
		got := run("", strings.Fields("pousse analyse "+line)...)
		if got.code == 0 || got.stdout != "" || !strings.Contains(got.stderr, cause) {
			t.Errorf("%s: want %q, got %+v", line, cause, got)
		}
	}
}
