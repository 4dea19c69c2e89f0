package cmd

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/wordsearch"
)

func savedText(dir, name string) string {
	return string(testenv.Must(os.ReadFile(filepath.Join(dir, name))))
}

func savedNames(dir string) (names []string) {
	for _, entry := range testenv.Must(os.ReadDir(dir)) {
		names = append(names, entry.Name())
	}
	return names
}

func TestMakeListsWordsAsTyped(t *testing.T) {
	got := wordsearchOK(t, "make", "don't", "we'll", "well", "New York", "ΚΟΣΜΟΣ", "#hash", "--capitals")
	wantParts(t, got.stdout, "Find 5 words:\ndon't, hash, New York, we'll / well, ΚΟΣΜΟΣ\n")
	wantParts(t, got.stderr, "we'll and well have the same letters")
	if board, _, _ := strings.Cut(strings.TrimPrefix(got.stdout, "Word search"), "Find"); board != strings.ToUpper(board) {
		t.Errorf("the board is not in capitals:\n%s", board)
	}
	wantParts(t, wordsearchOK(t, "make", "New York").stdout, "Find 1 word:\nNew York\n")
}

func TestMakeShowsCluesInOtherWords(t *testing.T) {
	dir, list := t.TempDir(), wordFile(t, "list.csv", "Word,Clue\nnutria,<nada> en el río\ngarza,ave\n")
	got := wordsearchOK(t, "make", "--words", list, "--clues", "--out", dir, "--title", "Río",
		"--name-label", "Nombre", "--task-label", "Busca {n} palabras:", "--key-label", "soluciones")
	wantParts(t, got.stdout, "Busca 2 palabras:\n1. <nada> en el río (6)\n2. ave (5)\n")
	worksheet := savedText(dir, worksheetName)
	wantParts(t, worksheet, "Nombre", "&lt;nada&gt;")
	wantParts(t, savedText(dir, keyName), "Río: soluciones", "nutria")
	for _, word := range []string{"nutria", "garza", "Name", "Find"} {
		if strings.Contains(worksheet, word) {
			t.Errorf("the worksheet says %q", word)
		}
	}
	wantParts(t, wordsearchOK(t, "make", "--words", list).stderr, "read a table", "--clues shows")
	wantRefusal(t, "--clues needs a list with clues", "wordsearch", "make", "otter", "--clues")
}

func TestWhatMakePrintsIsReadBack(t *testing.T) {
	for _, c := range []struct{ words, flags, want string }{
		{"Sea lion\ndon't\nK pop\nox\n", "", "word,count\ndon't,1\nK pop,1\nSea lion,1\n"},
		{"사과\n포도\n바나나\n", "", "word,count\n바나나,1\n사과,1\n포도,1\n"},
		{"kedi\nKAPI\n", "--language=tr", "word,count\nKAPI,1\nkedi,1\n"},
		{"ijsbeer\nrijst\n", "--language=nl", "word,count\nijsbeer,1\nrijst,1\n"},
		{"otter: a river mammal\nnoon: midday\n", "", "word,count\nnoon,2\notter,1\n"},
	} {
		list, flags := wordFile(t, "list.txt", c.words), strings.Fields(c.flags)
		for _, form := range []string{"--key=false", "--key", "--capitals"} {
			made := wordFile(t, "made.txt", wordsearchOK(t, append([]string{"make", "--words", list, form}, flags...)...).stdout)
			got := wordsearchOK(t, append([]string{"words", "--board", made, "--dict", list, "--counts", "--format=csv"}, flags...)...)
			if got.stdout != c.want || strings.Contains(c.words, "ox") != strings.Contains(got.stderr, "too short (under 3 letters): ox") {
				t.Errorf("%q with %s gave %+v", c.words, form, got)
			}
		}
	}
}

func TestAKoreanPuzzleIsPlayedWhole(t *testing.T) {
	dir, list := t.TempDir(), wordFile(t, "list.txt", "사과 포도 바나나")
	wordsearchOK(t, "make", "사과", "포도", "바나나", "--out", dir)
	wantParts(t, wordsearchOK(t, "play", "--board", filepath.Join(dir, "board.txt"), "--dict", list).stdout, "Computer has found 3 words")
	wantRefusal(t, "not a language tag", "wordsearch", "play", "--language", "Korean")
}

func TestAClassSetIsNumberedAndReplacedWhole(t *testing.T) {
	dir := t.TempDir()
	got := wordsearchOK(t, "make", "otter", "heron", "--count", "3", "--title", "River", "--out", dir)
	wantParts(t, savedText(dir, worksheetName), "River #1", "River #2", "River #3")
	wantParts(t, savedText(dir, keyName), "River #3: answer key")
	if savedText(dir, "board.txt") == savedText(dir, "board-3.txt") {
		t.Error("two students have the same board")
	}
	wantRefusal(t, "second board", "wordsearch", "words", "--board", wordFile(t, "set.txt", got.stdout))
	wordsearchOK(t, "make", "שלום", "--count", "2", "--out", dir)
	wordsearchOK(t, "make", "badger", "--capitals", "--out", dir)
	if names := fmt.Sprint(savedNames(dir)); names != "[board.txt key.html worksheet.html]" {
		t.Errorf("left %s", names)
	}
}

func TestAUsersOwnFileIsNeverOverwritten(t *testing.T) {
	for _, own := range []struct{ name, text string }{
		{keyName, "<p>mine</p>"}, {worksheetName, ""}, {"board.txt", "cat\ndog\n"}, {"board.txt", wordsearch.NewBoard(1).String()},
	} {
		for _, afterOurs := range []bool{false, true} {
			dir := t.TempDir()
			if afterOurs {
				wordsearchOK(t, "make", "heron", "--out", dir)
			}
			testenv.OK(t, os.WriteFile(filepath.Join(dir, own.name), []byte(own.text), 0o644))
			wantRefusal(t, own.name+" is not from an earlier worksheet", "wordsearch", "make", "otter", "--out", dir)
			if own.name != "board.txt" && !afterOurs {
				wantRefusal(t, own.name+" is not from an earlier worksheet", "chiffres", "deal", "--out", dir)
			}
			for _, name := range savedNames(dir) {
				if text := savedText(dir, name); strings.Contains(text, "otter") || name == own.name && text != own.text {
					t.Errorf("with %s in the way, %s was written", own.name, name)
				}
			}
		}
	}
}

func TestACommandReplacesOnlyItsOwnSheets(t *testing.T) {
	commands := [][]string{{"wordsearch", "make", "heron"}, {"chiffres", "deal", "--title", `<table class="pb-grid"`}}
	for i, command := range commands {
		dir := t.TempDir()
		for range 2 {
			if got := run("", append(command, "--out", dir)...); got.code != 0 {
				t.Fatalf("got %+v", got)
			}
		}
		saved := func() string {
			return fmt.Sprint(savedNames(dir), savedText(dir, worksheetName), savedText(dir, keyName))
		}
		before := saved()
		wantRefusal(t, "is not from an earlier worksheet of", append(commands[1-i], "--out", dir)...)
		if saved() != before {
			t.Errorf("%v changed the files of %v", commands[1-i], command)
		}
	}
}

func TestTheReleasesSheetsAreOursToReplace(t *testing.T) {
	testenv.Long(t)
	dir := t.TempDir()
	testenv.OK(t, exec.Command(testenv.ReleaseBinary(t, testenv.Version1),
		"wordsearch", "make", "heron", "été", "--size", "28x12", "--out", dir).Run())
	wordsearchOK(t, "make", "otter", "--out", dir)
	wantParts(t, savedText(dir, keyName), "otter")
}

func TestMakeSaysWhatDoesNotFitAPage(t *testing.T) {
	got := wordsearchOK(t, "make", "otter", "--size", "70", "--out", t.TempDir())
	wantParts(t, got.stderr, "in worksheet.html, a 70×70 board with a list of 1 does not fit one page", "in key.html")
}

func TestDealWritesSheetsAndTheirKey(t *testing.T) {
	dir, args := t.TempDir(), []string{"chiffres", "deal", "--seed", "3", "--count", "7"}
	got := run("", append(args, "--out", dir, "--title", "<Friday>")...)
	if got.code != 0 || got.stdout != run("", args...).stdout {
		t.Fatalf("got %+v", got)
	}
	wantParts(t, got.stderr, "the key gives the nearest: 5 and 6.")
	wantParts(t, savedText(dir, keyName), "&lt;Friday&gt; #2: answer key", "216 + 5 = 221", "= 522 ≈ 521")
	worksheet := savedText(dir, worksheetName)
	wantParts(t, worksheet, "&lt;Friday&gt; #2", ">7.<", ">221<", "Name")
	if strings.Contains(worksheet, " = ") {
		t.Error("the worksheet has answers")
	}
	wantRefusal(t, "add --out", "chiffres", "deal", "--title", "Friday")
}

func TestSweepSaysWhichTilesItRead(t *testing.T) {
	sets := wordFile(t, "sets.csv", "set,t1,t2,t3,t4,t5,t6,target\n1,3,5,6,6,7,100,179\n")
	wantParts(t, run("", "chiffres", "sweep", "--sets", sets, "--by", "set").stderr, "Read 1 set; the first is 3 5 6 6 7 100.")
}
