package wordsearch

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/testenv"
)

// A script is a console that echoes its answers, as a terminal does.
type script struct {
	strings.Builder
	answers []string
	end     error
}

func (s *script) Say(text string)         { s.WriteString(text) }
func (s *script) Draw(_ any, text string) { s.Say(text) }

func (s *script) Ask(prompt string) (string, error) {
	if s.Say(prompt); len(s.answers) == 0 {
		return "", s.end
	}
	answer := s.answers[0]
	s.answers = s.answers[1:]
	s.Say(answer + "\n")
	return answer, nil
}

func played(t *testing.T, g *Game, answers ...string) string {
	t.Helper()
	s := &script{answers: answers, end: io.EOF}
	if err := PlayContext(t.Context(), s, g); err != nil {
		t.Fatal(err)
	}
	return s.String()
}

const handoutBoard = "" +
	"   0 1 2 3 4 5 6 7 8 9 \n" +
	"  --------------------\n" +
	"A| r w v q z w q f i t \n" +
	"B| u p n p q h i m w w \n" +
	"C| k b v t d q l k a a \n" +
	"D| p m s d b z t r n h \n" +
	"E| f j e y e j r i p g \n" +
	"F| s n l a d m v m c h \n" +
	"G| z p i r d c o u h i \n" +
	"H| z p o t a r u g x j \n" +
	"I| v s v t p n k t z c \n" +
	"J| t u j o o w d v z m \n"

func TestHandoutsSampleRunReplays(t *testing.T) {
	turns := []struct {
		found         int
		typed, answer string
	}{
		{0, "d 3 den", "\n Congratulations, you found: den \n"},
		{1, "d 3 den", "\n Congratulations, you found: den \nYou previously guessed that word. Try again.\n"},
		{1, "d 1 mead", "\n Congratulations, you found: mead \n"},
		{2, "a 7 fits", "That word is not on the board.\n"},
		{2, "l", "den mead \n\n"},
		{2, "s", "add and ani art atop bed cat cit cut demo dna drip eli eye eye fit \n" +
			"gum ham haw him irk jut lad mph mug ned nit nrc oil ott pad ply pot \n" +
			"pot pro prom ran rand rat raw ray rim rip rip romp rug spot tar tic \n" +
			"tin top top tray twa wah wan war woo \n\n"},
		{2, "x", "Exiting...\n"},
	}
	var want string
	var typed []string
	for _, turn := range turns {
		want += fmt.Sprintf("\n Computer has found 60 words.  User has found %d words. \n\n%s\n"+
			"Enter the starting position and the word (or l, s, or x): %s\n%s",
			turn.found, handoutBoard, turn.typed, turn.answer)
		typed = append(typed, turn.typed)
	}
	got := played(t, NewGame(NewBoard(63), unixDictionary(t)), typed...)
	_, got, _ = strings.Cut(got, duplicatesNote) // the end of the introduction
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestHelpAndQuit(t *testing.T) {
	got := played(t, NewGame(NewBoard(63), nil), "?", "Quit", "d3 den")
	if strings.Count(got, "Compare: a word search") != 2 || strings.Contains(got, "Congratulations") {
		t.Errorf("want the introduction twice and no guess:\n%s", got)
	}
}

func TestPlayEnds(t *testing.T) {
	board, eye := testenv.Must(ParseBoard("eye/xxx")), NewDictionary("", "eye")
	for _, c := range []struct {
		game    *Game
		answers []string
		ending  string
	}{
		{NewGame(board, eye, EveryCopy()), []string{"a0 eye", "a2 eye", "never read"}, "Congratulations, you found all the words!\n"},
		{NewGame(board, eye), []string{"", "z9 eye"}, "Exiting...\n"},
		{NewGame(board, eye), []string{"a0 eye", "never read"}, "another copy of a word that you found. " + congratulations + "\n"},
		{NewGame(board, NewDictionary("", "cat")), nil, "There are no words to find on this board.\n"},
	} {
		if got := played(t, c.game, c.answers...); !strings.HasSuffix(got, c.ending) {
			t.Errorf("after %q:\n%s\nwant the ending %q", c.answers, got, c.ending)
		}
	}
	broken := errors.New("the line dropped")
	if err := PlayContext(t.Context(), &script{end: broken}, NewGame(board, eye)); !errors.Is(err, broken) {
		t.Errorf("got %v, want the console's error", err)
	}
}
