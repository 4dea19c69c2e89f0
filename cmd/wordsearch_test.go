package cmd

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/wordcounts"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/wordsearch"
)

func wordFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func wordsearchOK(t *testing.T, args ...string) outcome {
	t.Helper()
	got := run("", append([]string{"wordsearch"}, args...)...)
	if got.code != 0 {
		t.Fatalf("%q gave %+v", args, got)
	}
	return got
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestWordsearchWordsOfTheHandout(t *testing.T) {
	unix := os.Getenv("PUZZLEBOOK_UNIXDICT")
	if unix == "" {
		testenv.Missing(t, "the Unix word list: set PUZZLEBOOK_UNIXDICT")
	}
	got := wordsearchOK(t, "words", "--seed", "63", "--dict", unix, "--format", "csv")
	wantParts(t, got.stdout, "word,row,column,direction\nadd,H,4,N\n", "\nden,D,3,SW\n", "\nmead,D,1,SE\n")
	wantParts(t, got.stderr, "60 words (56 distinct) from "+filepath.Base(unix))
}

func TestWordsearchWordsOnOwnBoard(t *testing.T) {
	grid, list := wordFile(t, "grid.csv", "Les saisons;;\r\nE;T;E\r\nA;X;X\r\nU;O;X\r\n"), wordFile(t, "mots.txt", "Été\nhiver\neau\nou\n")
	got := wordsearchOK(t, "words", "--board", grid, "--dict", list, "--fold-accents", "--min-length", "2", "--format", "csv")
	if want := "word,row,column,direction\neau,A,0,S\nete,A,0,E\nete,A,2,W\nou,C,1,W\n"; got.stdout != want {
		t.Errorf("got\n%swant\n%s", got.stdout, want)
	}
	wantParts(t, got.stderr, "Not found: hiver\n", "mots.txt (2+ letters, accents folded)", `"Les saisons"`)
}

func TestComparePrefersTheFoldersDictionary(t *testing.T) {
	t.Chdir(filepath.Dir(wordFile(t, "dictionary.txt", "den\nmead\n")))
	got := run("d 3 den\nD1 MEAD\n", "compare", "play")
	wantParts(t, got.stderr, "Using dictionary.txt from the current folder")
	wantParts(t, got.stdout, "Computer has found 2 words.", "you found all the words")

	got = wordsearchOK(t, "play", "--dict", wordFile(t, "other.txt", "eye\n"), "--every-copy")
	if got.stderr != "" || !strings.Contains(got.stdout, "from other.txt") || !strings.HasSuffix(got.stdout, "Exiting...\n") {
		t.Errorf("with --dict and no input: %+v", got)
	}
}

func TestWordsearchSweepAgreesWithWords(t *testing.T) {
	got := wordsearchOK(t, "sweep", "--seeds", "61..64", "--format", "csv")
	want := "seed,words\n"
	for _, seed := range []string{"61", "62", "63", "64"} {
		rows := strings.Count(wordsearchOK(t, "words", "--seed", seed, "--format", "csv").stdout, "\n") - 1
		want += seed + "," + strconv.Itoa(rows) + "\n"
	}
	if got.stdout != want || !strings.Contains(got.stderr, "English") {
		t.Errorf("got %+v, want\n%s", got, want)
	}
}

func TestWordsearchStudiesKeepTheirColumns(t *testing.T) {
	for by, columns := range map[string]string{
		"--by=seed":       "seed,words",
		"--histogram":     "words,boards",
		"--by=rank":       "seed,words,richer,equal,poorer",
		"--by=extreme":    "rank,richest_seed,richest_words,poorest_seed,poorest_words",
		"--by=length":     "length,mean,low,high,expected,most",
		"--by=direction":  "direction,mean,low,high,expected,most",
		"--by=square":     "row,column,mean,low,high",
		"--by=word":       "word,mean,low,high,expected,most",
		"--by=size":       "size,mean,low,high,expected,most",
		"--by=dictionary": "dictionary,mean,low,high,expected,most",
	} {
		one := wordsearchOK(t, "sweep", by, "--seeds", "0..599", "--format", "csv", "--workers", "1")
		if many := wordsearchOK(t, "sweep", by, "--seeds", "0..599", "--format", "csv", "--workers", "5"); one != many {
			t.Errorf("%s depends on the workers", by)
		}
		if !strings.HasPrefix(one.stdout, columns+"\n") || strings.Count(one.stdout, "\n") < 2 {
			t.Errorf("%s gave %.80q, want rows under %s", by, one.stdout, columns)
		}
	}
}

func TestWordsearchNumbersAreDecimal(t *testing.T) {
	if wordsearchOK(t, "words", "--seed", "063") != wordsearchOK(t, "words", "--seed", "63") {
		t.Error("063 is not seed 63")
	}
	wantParts(t, wordsearchOK(t, "sweep", "--seeds", "0..9", "--by", "size", "--sides", "08,010").stdout, "8×8", "10×10")
}

func TestWordsearchSweepSavesAChart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "counts.svg")
	wordsearchOK(t, "sweep", "--seeds", "0..99", "--histogram", "--size", "6x8", "--chart", path)
	svg, _ := os.ReadFile(path)
	wantParts(t, string(svg), "words on average", "6×8 boards")
}

// Package wordcounts tests the count itself. The columns are the release's.
func TestWordsearchCensusPrintsWhatItIsGiven(t *testing.T) {
	takeCensus = func(d *wordsearch.Dictionary, options ...sweep.Option) (wordcounts.Counts, error) {
		return wordcounts.Histogram(wordcounts.Seeds(63, 63).With(d), options...)
	}
	defer func() { takeCensus = wordcounts.Census }()
	for flags, want := range map[string]string{
		"":               "words,boards\n57,1\n",
		"--min-length 9": "words,boards\n0,1\n",
		"--extremes":     "rank,richest_seed,richest_words,poorest_seed,poorest_words\n1,63,57,63,57\n",
	} {
		if got := wordsearchOK(t, strings.Fields("census --format csv "+flags)...).stdout; got != want {
			t.Errorf("census %s printed %q", flags, got)
		}
	}
}

func TestWordsearchMakeHidesEachWordOnce(t *testing.T) {
	dir, list := filepath.Join(t.TempDir(), "out"), wordFile(t, "animals.txt", "Otter\nbadger\nsea lion\n")
	made := wordsearchOK(t, "make", "--words", list, "heron", "--size", "8x9", "--directions", "e,Down", "--title", "<b>Zoo", "--out",
		dir, "--key")
	found := wordsearchOK(t, "words", "--board", filepath.Join(dir, "board.txt"), "--dict",
		wordFile(t, "all.txt", "otter badger sealion heron"), "--format", "csv")
	rows := strings.Fields(found.stdout)[1:]
	if len(rows) != 4 {
		t.Fatalf("found %q", rows)
	}
	for _, row := range rows {
		cells := strings.Split(row, ",")
		wantParts(t, strings.NewReplacer("Otter", "otter", "sea lion", "sealion").Replace(made.stdout),
			cells[0]+" "+cells[1]+cells[2]+" "+cells[3]+"\n")
		if cells[3] != "E" && cells[3] != "S" {
			t.Errorf("%s runs the wrong way", row)
		}
	}
	for _, name := range []string{"worksheet.html", "key.html"} {
		page, _ := os.ReadFile(filepath.Join(dir, name))
		wantParts(t, string(page), "&lt;b&gt;Zoo", "badger")
	}
}

func TestWordsearchRefusals(t *testing.T) {
	ragged, empty := wordFile(t, "ragged.txt", "cat\ndog\nox\n"), wordFile(t, "empty.txt", "\n")
	for cause, args := range map[string][]string{
		"ragged.txt: line 3 has 2 letters":  {"words", "--board", ragged},
		"empty.txt: the word list is empty": {"play", "--dict", empty},
		"nowhere.txt: no such file":         {"census", "--dict", "nowhere.txt"},
		"choose one board":                  {"words", "--seed", "1", "--board", ragged},
		"1,000×1,000":                       {"words", "--size", "1001"},
		"such as 12x15":                     {"sweep", "--size", "big"},
		"--min-length must be at least 1":   {"words", "--min-length", "0"},
		"more than once":                    {"words", "--dict", ragged, "--dict", ragged},
		"is no study":                       {"sweep", "--by", "colour"},
		"different studies":                 {"sweep", "--histogram", "--by", "length"},
		"--seed goes only with --by rank":   {"sweep", "--seed", "5"},
		"there are only 2,147,483,648":      {"sweep", "--seeds", "0..2147483648", "--format", "csv"},
		"cannot be 0×0":                     {"sweep", "--by", "size", "--sides", "5,0"},
		"no room for elephant, giraffe":     {"make", "--size", "5", "giraffe", "cat", "elephant"},
		`"in" is not a direction`:           {"make", "--directions", "in", "cat"},
		"must end in .svg":                  {"census", "--chart", "census.gif"},
		"give the words to hide":            {"make"},
		"give it as --words list.txt":       {"make", "list.txt"},
	} {
		wantRefusal(t, cause, append([]string{"wordsearch"}, args...)...)
	}
}
