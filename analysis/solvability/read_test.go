package solvability_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"puzzlebook/analysis/solvability"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
)

var savedSets = []string{
	"3 5 100\n1 25\n",
	"\ufeff3\t5\t100\r\n\r\n1\t25\t",
	"Sets for week 3\rtile 1;tile 2;tile 3\r;;\r3;5;100\r1;25;\r",
	"\"3\",\"5\",\"100\" # the first\n[1] [25]",
	"```\n3.0,5.0,100.0\n1.0,25.0\n```",
	"Données\n3, 5, 100\n1, 25",
	testenv.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("3 5 100\r\n1 25")),
}

func TestSetsAreReadAsPeopleSaveThem(t *testing.T) {
	for _, text := range savedSets {
		sets, err := solvability.ReadSets(strings.NewReader(text))
		wantPrinted(t, "[[3 5 100] [1 25]] <nil>", sets, err)
	}
}

func TestOnlyTheTilesColumnOfATableIsRead(t *testing.T) {
	for _, text := range []string{
		"seed,tiles,target\n1,3 5 100,889\n2,1 25,753\n",
		"Friday\r\nTiles;Target;;\r\n\"3, 5, 100\";889;;\r\n1 25;753;;\r\n",
		"tiles\tshare\n3 5 100\t0.25\n1 25\t0.5",
		"seed,tiles,target\n,3 5 100,889\n2,1 25",
		"pupil,tiles,,,target\nAda,3,5,100,889\nBen,1,25,,753",
		"Tiles, easy\n3,5,100\n1 25",
		"set,t1,t2,t3\n1,3,5,100\n2,1,25,",
		"Tile 1;Tile 2;Tile 3;Target\n3;5;100;889\n1;25;;753",
		"set t1 t2 t3 target\n1 3 5 100 889\n2 1 25",
		",a,b,c,difficulty\n0,3,5,100,7\n1,1,25,,2",
		"#,large,small 1,small 2\n1,3,5,100\n2,1,25",
		"first,second,third,target\n3,5,100,889\n1,25,,753",
		"set,1,2,3\n7,3,5,100\n8,1,25",
		"set,target\n3 5 100,889\n1 25,753",
		"| id | numbers |\n|---|---|\n| 1 | 3 5 100 |\n| 2 | 1 25 |",
		"set,t1,t2,t3\n1,3,5,100\nset,t1,t2,t3\n2,1,25,\nTotal,4,30,100\n\nSource: the show",
		"Friday numbers round\n3 5 100\n1 25",
		"Set a, easy\n3,5,100\n1,25",
		"Week 3 sets\n3 5 100\n1 25",
		"Week 3,,\n3,5,100\n1,25,",
		"Week 3,Friday,\n3,5,100\n1,25,",
		"tiles,,\n3,5,100\n1,25,\n",
	} {
		sets, err := solvability.ReadSets(strings.NewReader(text))
		wantPrinted(t, "[[3 5 100] [1 25]] <nil>", sets, err)
	}
}

func TestABadLineIsNamed(t *testing.T) {
	for text, cause := range map[string]string{
		"3 5 1OO\n1 2":             `line 1: "1OO" is not a whole number`,
		"l 5 100\n1 2":             `line 1: "l"`,
		"1 2\r\rmore sets":         "line 3",
		"1 2\n\n1 2 3 4 5 6 7 8 9": "line 3: 9 tiles",
		"1 2\n#N/A,5,6":            `line 2: "#N/A"`,
		"3;1,250":                  "one tile or two",
		`3,"1 250"`:                "one tile or two",
		"set,t1\n1,3\n2,5,6":       "line 3: there are 3 cells under 2 column names",
		"a title\n":                "no sets",
	} {
		if _, err := solvability.ReadSets(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v, want %q", text, err, cause)
		}
	}
}

func FuzzReadSets(f *testing.F) {
	for _, text := range savedSets {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		sets, _ := solvability.ReadSets(strings.NewReader(text))
		for _, tiles := range sets {
			if _, err := chiffres.NewGame(chiffres.NewPuzzle(1, tiles...)); err != nil {
				t.Fatalf("read %v: %v", tiles, err)
			}
		}
	})
}
