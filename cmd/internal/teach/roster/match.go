package roster

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"puzzlebook/internal/number"
)

// Canvas's zip holds "byronada_LATE_123_4567_…", with the student's number and then the file's.
// While marking is anonymous it holds "LATE_anon_x7Kp2_4567_…", whose code is in no export.
var (
	canvasName      = regexp.MustCompile(`^([^\s\p{Lu}]*?)_(?:LATE_|late_)?(\d+)_(\d+)_`)
	canvasAnonymous = regexp.MustCompile(`^(LATE_)?(anon_[[:alnum:]]{5})_\d+_`)
	extension       = regexp.MustCompile(`(?i)\.(ipynb.*|zip)$`)
)

// usualWords stand beside a student's name in a file's, and are nobody's name.
var usualWords = strings.Fields("assignment copy exercise final homework hw lab late lesson notebook of submission")

// spareWords returns the words that are no part of a name: the usual ones, the lessons', and any that several students use.
func (r *Roster) spareWords(marks []Mark) map[string]bool {
	const several = 3
	spare, users := map[string]bool{}, map[string][]int{}
	for _, m := range marks {
		text := words(m.File)
		named := r.where(func(s student) bool { _, found := s.cutFrom(text); return found })
		for _, word := range text {
			if len(named) == 1 && !slices.Contains(r.students[named[0]].name, word) && !slices.Contains(users[word], named[0]) {
				users[word] = append(users[word], named[0])
			}
			spare[word] = spare[word] || len(users[word]) >= several || strings.ContainsFunc(word, unicode.IsDigit)
		}
		for _, word := range slices.Concat(words(m.Lesson), usualWords) {
			spare[word] = true
		}
	}
	return spare
}

// owners returns the students who handed in a file: one, or a group. If there are none, doubt may say why.
// The first part of the path that a site named decides, since a student chooses what follows.
func (r *Roster) owners(file string, spare map[string]bool) (owners []int, doubt string) {
	parts := strings.Split(filepath.ToSlash(file), "/")
	for i, part := range parts {
		if from := moodleName.FindStringSubmatch(part); from != nil {
			if r.site == moodle {
				return r.moodleOwners(from[1], from[2])
			}
			return r.named([]string{from[1]}, nil)
		}
		if canvasAnonymous.MatchString(part) {
			return nil, ": Canvas hides who it is until the grades are posted, so download both files again then"
		}
		from := canvasName.FindStringSubmatch(part)
		if from == nil {
			continue
		}
		// A folder or a zip of the teacher's may have such digits too, so there the name has to agree. A group's does not.
		isOwn := i == len(parts)-1
		if r.site == canvas {
			// The group "Team_2" gives "team_2_101_4567_…", where the student's number comes second.
			isCertain := isOwn && r.where(func(s student) bool { return s.id == from[3] }) == nil
			owners = r.where(func(s student) bool { return s.id == from[2] && (isCertain || s.isRunTogether(key(from[1]))) })
		} else {
			owners = r.where(func(s student) bool { return s.isRunTogether(key(from[1])) })
		}
		if owners != nil {
			return r.one(owners)
		}
		if r.site == canvas && isOwn {
			return nil, ""
		}
	}
	return r.named(parts, spare)
}

// named returns the one student whose login or whole name is a part of a path, but for spare words.
func (r *Roster) named(parts []string, spare map[string]bool) (owners []int, doubt string) {
	var likely []int
	for i, part := range parts {
		text := words(extension.ReplaceAllString(part, ""))
		for j, s := range r.students {
			rest, found := s.cutFrom(text)
			switch {
			case !found:
			case i < len(parts)-1 && len(rest) > 0 && countLettered(rest) == countLettered(text): // the number in "lab 101.zip"
			case slices.ContainsFunc(rest, func(word string) bool { return !spare[word] }): // "Mary Ann Lee" is not Ann Lee
				likely = append(likely, j)
			default:
				owners = append(owners, j)
			}
		}
	}
	switch owners, likely = distinct(owners), distinct(likely); {
	case owners != nil:
		return r.one(owners)
	case len(likely) > 1:
		return r.one(likely)
	case likely != nil:
		return nil, fmt.Sprintf(": if it is %s's, name it so", r.students[likely[0]].label)
	}
	return nil, ""
}

func distinct(items []int) []int { return slices.Compact(slices.Sorted(slices.Values(items))) }

// countLettered counts the words that are not numbers.
func countLettered(text []string) int {
	return len(slices.DeleteFunc(slices.Clone(text), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) }))
}

// one returns the students if they are one, and otherwise says who they are.
func (r *Roster) one(students []int) (owners []int, doubt string) {
	if len(students) == 1 {
		return students, ""
	}
	var labels []string
	for _, i := range students {
		labels = append(labels, r.students[i].label)
	}
	return nil, ": it fits " + number.List(labels)
}

// cutFrom returns the words without the student's name and logins, and reports whether any was there.
func (s student) cutFrom(text []string) (rest []string, found bool) {
	const shortestLogin = 3 // "1" is in too many names
	rest = slices.DeleteFunc(slices.Clone(text), s.isRunTogether)
	if len(s.name) > 0 && holdsAll(rest, s.name) {
		rest = slices.DeleteFunc(rest, func(word string) bool { return slices.Contains(s.name, word) })
	}
	line := " " + strings.Join(rest, " ") + " "
	for _, login := range s.logins {
		if len(login) >= shortestLogin {
			line = strings.ReplaceAll(line, " "+login+" ", " ")
		}
	}
	rest = strings.Fields(line)
	return rest, len(rest) < len(text)
}

// isRunTogether reports whether a word is the student's name with no spaces, from either end.
func (s student) isRunTogether(word string) bool {
	last := len(s.name) - 1
	return last >= 0 && (word == strings.Join(s.name, "") || word == s.name[last]+strings.Join(s.name[:last], ""))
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

// spaced keeps the words apart, so that Lab 1.4 is not Lab 14.
func spaced(text string) string { return strings.Join(words(text), " ") }

// Author returns what Moodle or Canvas puts in the name of each file from one student or group, or "" for any other name.
func Author(file string) string {
	parts := strings.Split(filepath.ToSlash(file), "/")
	for _, part := range parts {
		if from := moodleName.FindString(part); from != "" {
			return from
		}
	}
	last := parts[len(parts)-1]
	if from := canvasAnonymous.FindStringSubmatch(last); from != nil {
		return from[2]
	}
	if from := canvasName.FindStringSubmatch(last); from != nil && !slices.Contains(usualWords, from[1]) {
		return from[1] + "_" + from[2]
	}
	return ""
}
