package wordsearch

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

// writtenLists have their entries as "word=clue" between bars, and a part of a note, or "" for none.
var writtenLists = []struct{ text, want, note string }{
	{"otter: a river mammal", "otter=a river mammal", "read 1 clue"},
	{"otter:a small, furry mammal\nheron\n", "otter=a small, furry mammal|heron", "read 1 clue"},
	{"1. otter - swims well\n2. sea lion – barks\n3. gato = cat\n4. heron (a bird)",
		"otter=swims well|sea lion=barks|gato=cat|heron=a bird", "read 4 clues"},
	{"\"otter: a small, furry mammal\",\n\"heron: a bird\",\n", "otter=a small, furry mammal|heron=a bird", "read 2 clues"},
	{"Word: Clue\notter: swims\n", "otter=swims", "read 1 clue"},
	{"1984: a novel\n", "1984=a novel", "read 1 clue"},
	{"otter: mammal, heron: bird", "otter=mammal|heron=bird", "read 2 clues"},
	{"otter: small, furry\nheron: wades\nowl: hoots", "otter=small, furry|heron=wades|owl=hoots", `"small, furry" as the clue of "otter"`},
	{`Otters: "small, furry"`, "Otters=small, furry", "read 1 clue"},

	{"Animals: otter, badger", "otter|badger", `read "Animals" as a heading`},
	{"Animals: otter badger", "otter|badger", `read "Animals" as a heading`},
	{"Animals: otter, sea lion\nPlants: fern", "otter|sea lion|fern", `read "Plants" as a heading`},
	{"Fish: pike, carp; Birds: heron, owl", "pike|carp|heron|owl", `read "Birds" as a heading`},
	{"otter: a mammal\nowl: a bird\nTrees: oak, ash", "otter=a mammal|owl=a bird|oak|ash", `read "Trees" as a heading`},
	{"Spelling for week 3\n\notter\nbadger\n", "otter|badger", "as a title"},
	{"New York\n\nParis\nRome\n", "New York|Paris|Rome", `read "New York" as a word`},
	{"New York\n\nParis\n\nRome\n", "New York|Paris|Rome", ""},

	{"Word,Clue\notter,a river mammal\nsea lion,\"barks, and \"\"claps\"\"\"\n", `otter=a river mammal|sea lion=barks, and "claps"`,
		"table"},
	{"Word,Clue\notter,small, furry\nheron,\n,a lost clue\n", "otter=small, furry|heron", `left out "a lost clue"`},
	{"Week 3;;\n;;\n#;Definition;Term\n1;\"two\nlines\";otter\n", "otter=two\nlines", `read "Week 3" as a title`},
	{"word\tclue\ncat\t\"Tom\" is one\ndog\tsays:\nowl\thoots", `cat="Tom" is one|dog=says:|owl=hoots`, "table"},
	{"| Word | Clue |\n|---|---|\n| otter | swims |\n", "otter=swims", "table"},
	{"Word,Clue\nowl, \"hoots, hunts\"\notter,small, furry\n", "owl=hoots, hunts|otter=small, furry", "table"},
	{"otter,heron\nnote: a sound\n", "otter|heron|note=a sound", "read 1 clue"},
	{"word,count\notter,12\nheron,3\nTotal,15\n", "otter|heron", `left out "Total 15"`},
	{"word,count\notter,12\nheron,3\ntotal,5\n", "otter|heron|total", "table"},
	{"Word,Clue\notter,swims\n# later\nWord,Clue\nowl,hoots\n\nSource: a book,\n", "otter=swims|owl=hoots", `left out "Source: a book"`},
	{"word,count\notter,12\nheron,3\n", "otter|heron", "table"},
	{"otter,a river mammal\nheron,wades, and fishes\n", "otter=a river mammal|heron=wades, and fishes", "a word and its clue"},
	{"1\totter\n2\theron\n", "otter|heron", "left out the numbers"},
	{"gato,cat\nperro,dog\n", "gato|cat|perro|dog", "both columns as words"},
	{"word, clue, grid", "word|clue|grid", "no table follows"},
	{"Words\notter\nheron\n", "otter|heron", `read "Words" as a heading`},
	{"word\nletter\n", "word|letter", `read "word" as a word`},

	{"a) badger", "badger", ""},
	{"a) badger\n(b) otter\niv) owl\n(10) eel\n[x] hare\n– vole\n", "badger|otter|owl|eel|hare|vole", ""},
	{"1 - badger\n2: otter\n3 - owl: hoots", "badger|otter|owl=hoots", "read 1 clue"},
	{"a. badger\nb. otter\n", "badger|otter", "numbering"},
	{"i. badger\nii. otter\niii. owl\n", "badger|otter|owl", "numbering"},
	{"1-badger\n2-otter\n", "badger|otter", "numbering"},
	{"1. otter  3. sea lion\n2) Apollo 11 4)vole\n", "otter|sea lion|Apollo 11|vole", ""},
	{"a) otter b) owl\nc) eel d) vole\n", "otter|owl|eel|vole", ""},
	{"otter, badger, and heron", "otter|badger|heron", ""},
	{"otter, badger and heron", "otter|badger and heron", `"badger and heron" as one word`},
	{"apple pear plum\nfig lime date\n", "apple pear plum|fig lime date", `"apple pear plum" as one word`},
	{"colour/color\nRio de Janeiro\n", "colour/color|Rio de Janeiro", `"colour/color" as one word`},
	{"otter- swims\nheron\n", "otter- swims|heron", "as one word"},
	{"run (v.) - to go fast\nhappy (adj.): glad\n", "run=(v.) to go fast|happy=(adj.) glad", "read 2 clues"},
	{"Word,Clue\nrun (verb),to go fast\n", "run=(verb) to go fast", "table"},
	{"1 badger\n2 otter\n", "badger|otter", "numbering"},
	{"E. coli\n7 Up\nA. A. Milne\n(s)he\n10:30\nforget-me-not", "E. coli|7 Up|A. A. Milne|(s)he|10:30|forget-me-not", ""},
	{"Name: ______\nWHALE    SEA HORSE\nSQUID    CRAB\n", "WHALE|SEA HORSE|SQUID|CRAB", ""},
	{`["otter", 'heron', "'tis"]`, "otter|heron|'tis", ""},
	{"- **otter**:\ta mammal\n- **heron**:\ta bird", "otter=a mammal|heron=a bird", "read 2 clues"},
	{"otter|heron|vole", "otter|heron|vole", ""},
	{"猫、犬，鳥", "猫|犬|鳥", ""},
	{"otter\nheron is a bird that wades\n", "otter|heron is a bird that wades", "as one word"},
}

func TestListsAsPeopleWriteThem(t *testing.T) {
	for _, c := range writtenLists {
		list, err := ParseList(c.text)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		var entries []string
		for _, e := range list.Entries {
			entries = append(entries, strings.TrimSuffix(e.Word+"="+e.Clue, "="))
		}
		notes := strings.Join(list.Notes, "\n")
		if got := strings.Join(entries, "|"); got != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%q gave %q, noting %q; want %q, noting %q", c.text, got, notes, c.want, c.note)
		}
	}
}

func TestAWordPastTheLimitIsRefused(t *testing.T) {
	for _, letters := range []int{MaxSide + 1, 2_000_000} {
		word := strings.Repeat("é", letters)
		_, listed := ParseList("cat\n" + word)
		_, made := Make([]string{"cat", word})
		for _, err := range []error{listed, made} {
			if !errors.Is(err, ErrIllegal) || !strings.Contains(err.Error(), "limit of 1,000 letters") || len(err.Error()) > 200 {
				t.Errorf("%d letters gave %.200v", letters, err)
			}
		}
	}
	if _, err := ParseList(strings.Repeat("é", MaxSide)); err != nil {
		t.Error(err)
	}
}

func TestWordsAreListedAsTypedAndMergesNamed(t *testing.T) {
	words := []string{"don't", "we'll", "well", "New York", "ΚΟΣΜΟΣ", "otter: a river mammal", "Otter"}
	p := testenv.Must(Make(words))
	if want := "don't, New York, otter, we'll / well, ΚΟΣΜΟΣ \n"; !strings.HasSuffix(p.String(), want) {
		t.Errorf("got\n%vwant the list %s", p, want)
	}
	want := []string{"we'll and well have the same letters, so they are merged and hidden once",
		"listed more than once, and hidden once: otter"}
	if !slices.Equal(p.Notes, want) || p.Entries["otter"].Clue != "a river mammal" {
		t.Errorf("got the notes %q and the entries %q", p.Notes, p.Entries)
	}
	solution := p.Board.Solve(NewDictionary("", "don't", "we'll", "New York", "ΚΟΣΜΟΣ", "Los Angeles", "OK"))
	const counts = "[{don't 1} {Los Angeles 0} {New York 1} {we'll 1} {ΚΟΣΜΟΣ 1}] "
	got := fmt.Sprint(solution.Counts(), solution.Notes())
	if got != counts+"[Not found: Los Angeles Left out as too short (under 3 letters): OK]" {
		t.Errorf("solving with the same list gave %s", got)
	}
}

func TestCluesAndCapitalsPasteBack(t *testing.T) {
	for _, p := range []*Puzzle{
		testenv.Must(Make([]string{`Sea lion: says "arf"`, "don't"}, Title(`"Zoo"`))),
		testenv.Must(Make([]string{"KAPI", "kedi"}, Language("tr"), Capitals())),
		testenv.Must(Make([]string{"ijsbeer", "Straße"}, Language("nl"), Capitals())),
		testenv.Must(Make([]string{"שלום", "ספר"}, Directions(W))),
	} {
		again, err := ParsePuzzle(p.Text())
		if err != nil || again.Text() != p.Text() || again.String() != p.String() || again.Board.RightToLeft() != p.Board.RightToLeft() {
			t.Errorf("%s pasted back as %s, %v", p.Text(), again.Text(), err)
		}
	}
}

func TestAClassSetHasNoTwoKeysAlike(t *testing.T) {
	list := testenv.Must(ParseList("cat dog"))
	tight := []Option{Size(3, 3), Directions(E), Seed(7)} // which allows six keys
	set, keys := testenv.Must(list.MakeSet(5, tight...)), map[string]bool{}
	for _, p := range set {
		wantSound(t, p, list.Words(), []Direction{E})
		keys[fmt.Sprint(p.Key)] = true
	}
	if len(keys) != 5 || set[0].Text() != testenv.Must(list.Make(tight...)).Text() {
		t.Errorf("got the keys %v, starting with %s", keys, set[0].Text())
	}
	if _, err := list.MakeSet(7, tight...); err == nil || !strings.Contains(err.Error(), "of the 7 asked for") {
		t.Errorf("seven puzzles gave %v", err)
	}
}

func TestARowThatMayBeATotalIsRefused(t *testing.T) {
	_, err := ParseList("word,count\notter,12\nheron,3\nowl,4\nTotal,90\n")
	if err == nil || !strings.Contains(err.Error(), "line 5 may be a total") {
		t.Errorf("got %v", err)
	}
}
