package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"puzzlebook/internal/number"
)

// How the sites name what they zip: "Ada Byron_123_assignsubmission_file/…" and "byronada_LATE_123_4567_…".
var (
	moodleName = regexp.MustCompile(`(?:^|/)([^/]*)_(\d+)_assignsubmission_`)
	canvasName = regexp.MustCompile(`(?:^|/)[^/]*?_(?:LATE_|late_)?(\d+)_\d+_`)
)

// owners returns the students who handed in a file: one, or a group. If there are none, doubt may say why.
// A site's own number decides where there is one, since a student chooses the rest of the name.
func (r *Roster) owners(file string) (owners []int, doubt string) {
	fromMoodle, fromCanvas := moodleName.FindStringSubmatch(file), canvasName.FindStringSubmatch(file)
	site := r.students[0].site
	switch {
	case fromMoodle != nil && site == moodle:
		name, id := fromMoodle[1], fromMoodle[2]
		if group := r.where(func(s student) bool { return s.group != "" && s.group == key(name) }); len(group) > 0 {
			return group, ""
		}
		// Groups are numbered apart from students, so a number alone could name a stranger.
		return r.where(func(s student) bool { return s.id == id && (len(s.name) == 0 || sharesAWord(s.name, words(name))) }), ""
	case fromMoodle != nil:
		file = fromMoodle[1]
	case fromCanvas != nil && site == canvas:
		return r.where(func(s student) bool { return s.id == fromCanvas[1] }), ""
	}
	return r.named(words(file))
}

// named returns the one student whose login or whole name is among the words.
func (r *Roster) named(text []string) (owners []int, doubt string) {
	owners = r.where(func(s student) bool { return s.isNamedIn(text) })
	// "Ann Lee Smith" names Ann Lee too, but less fully.
	candidates := slices.Clone(owners)
	owners = slices.DeleteFunc(owners, func(i int) bool {
		return slices.ContainsFunc(candidates, func(j int) bool {
			short, long := r.students[i].name, r.students[j].name
			return len(long) > len(short) && holdsAll(long, short) && holdsAll(text, long)
		})
	})
	if len(owners) <= 1 {
		return owners, ""
	}
	var labels []string
	for _, i := range owners {
		labels = append(labels, r.students[i].label)
	}
	return nil, ": it fits " + number.List(labels)
}

func (s student) isNamedIn(text []string) bool {
	const shortestLogin = 3 // "1" is in too many names
	spaced := " " + strings.Join(text, " ") + " "
	for _, login := range s.logins {
		if len(login) >= shortestLogin && strings.Contains(spaced, " "+login+" ") {
			return true
		}
	}
	if len(s.name) == 0 {
		return false
	}
	last := len(s.name) - 1
	joined, surnameFirst := strings.Join(s.name, ""), s.name[last]+strings.Join(s.name[:last], "")
	return holdsAll(text, s.name) || slices.Contains(text, joined) || slices.Contains(text, surnameFirst)
}

func (r *Roster) where(fits func(student) bool) (found []int) {
	for i, s := range r.students {
		if fits(s) {
			found = append(found, i)
		}
	}
	return found
}

func holdsAll(text, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(text, word) })
}

func sharesAWord(a, b []string) bool {
	return slices.ContainsFunc(a, func(word string) bool { return slices.Contains(b, word) })
}

// words splits text into lower-case words with no accents or apostrophes, which file names often lose.
func words(text string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// key is a heading or a name with nothing but its letters and digits.
func key(text string) string { return strings.Join(words(text), "") }
