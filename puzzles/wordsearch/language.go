package wordsearch

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// A spelling is how typed text becomes letters. The zero value suits most languages.
type spelling struct {
	language    string // such as "tr", without a region
	foldAccents bool
}

// ownLetters are those that a language counts as letters in their own right, and not as accented ones.
var ownLetters = map[string]string{
	"az": "çəğıöşü", "be": "йёў", "bg": "й", "bs": "čćđšž", "cs": "čřšž", "da": "æøå", "eo": "ĉĝĥĵŝŭ", "es": "ñ",
	"et": "šžõäöü", "eu": "ñ", "fi": "åäö", "fil": "ñ", "fo": "áðíóúýæø", "gl": "ñ", "hr": "čćđšž", "hu": "öőüű",
	"is": "áðéíóúýþæö", "lt": "ąčęėįšųūž", "lv": "āčēģīķļņšūž", "mk": "ѓќ", "mt": "ċġħż", "nb": "æøå", "nn": "æøå",
	"no": "æøå", "pl": "ąćęłńóśźż", "ro": "ăâîșț", "ru": "й", "sk": "äčôšž", "sl": "čšž", "sq": "çë", "sr": "čćđšž",
	"sv": "åäö", "tr": "çğıöşü", "uk": "їй", "vi": "ăâđêôơư",
}

// dutchIJ is one letter in Dutch, and takes one square.
const dutchIJ = "ij"

// parseLanguage returns the language of a BCP 47 tag: "es" for es-MX.
func parseLanguage(text string) (string, error) {
	tag, err := language.Parse(strings.TrimSpace(text))
	if err != nil {
		return "", malformed("%.20q is not a language tag: use one such as en, es, tr or pt-BR", text)
	}
	base, _ := tag.Base()
	return base.String(), nil
}

// hasDotlessI reports whether I is the capital of ı, and İ that of i.
func (s spelling) hasDotlessI() bool { return s.language == "tr" || s.language == "az" }

// lower returns text in lower case, and composed.
func (s spelling) lower(text string) string {
	if s.hasDotlessI() {
		text = strings.ReplaceAll(cases.Lower(language.Turkish).String(text), "i\u0307", "i")
	}
	return spell(text)
}

// upper returns the capital of a square's letter, or the letter itself if the capital would read as another.
func (s spelling) upper(letter string) string {
	capital := strings.ToUpper(strings.ReplaceAll(letter, "ß", "ẞ"))
	if s.hasDotlessI() {
		capital = strings.ToUpperSpecial(unicode.TurkishCase, letter)
	}
	if s.key(capital) != s.key(letter) {
		return letter
	}
	return norm.NFC.String(capital)
}

// word returns an entry as the results name it: "Ice cream" and "ice-cream" are icecream.
func (s spelling) word(typed string) string {
	word := s.lower(strings.Map(func(r rune) rune {
		isLatin := 'a' <= r && r <= 'z' // the quick test first
		if isLatin || !isGapInPhrase(r) {
			return r
		}
		return -1
	}, typed))
	if s.foldAccents && !isASCII(word) {
		return s.stripAccents(word)
	}
	return word
}

// key returns text as it is compared. That can change the number of letters: ß is ss.
func (s spelling) key(text string) string {
	text = s.lower(text)
	if isASCII(text) {
		return text
	}
	if s.foldAccents {
		text = s.stripAccents(text)
	}
	text = strings.ReplaceAll(s.withoutFinalForms(text), "ĳ", dutchIJ)
	text = strings.ReplaceAll(text, "\u200c", "") // it only keeps Persian letters from joining
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(text)))
}

// withoutFinalForms writes the letters that change shape at the end of a word in their usual shape.
func (s spelling) withoutFinalForms(text string) string {
	if s.language != "he" && s.language != "yi" && s.language != "el" {
		return text
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("ךםןףץς", r) {
			return r + 1
		}
		return r
	}, text)
}

// squares cuts a word into what goes on each square.
func (s spelling) squares(word string) []string {
	letters := splitLetters(s.withoutFinalForms(word))
	if s.language == "nl" {
		return joinIJ(letters)
	}
	return letters
}

// joinIJ returns the letters with each i and j in one.
func joinIJ(letters []string) []string {
	joined := slices.Clone(letters)
	for i := 0; i+1 < len(joined); i++ {
		if pair := joined[i] + joined[i+1]; strings.EqualFold(pair, dutchIJ) {
			joined = slices.Replace(joined, i, i+2, pair)
		}
	}
	return joined
}

// stripAccents drops the accents and vowel points of lower-case text, and takes its ligatures apart.
func (s spelling) stripAccents(text string) string {
	var plain strings.Builder
	own, base := ownLetters[s.language], rune(0)
	for _, r := range norm.NFD.String(text) {
		switch {
		case !isAccent(r) && strings.ContainsRune(own, r):
			base = r
			plain.WriteRune(r)
		case !isAccent(r):
			base = r
			plain.WriteString(plainLetter(r))
		case own != "" && strings.Contains(own, norm.NFC.String(string([]rune{base, r}))):
			plain.WriteRune(r)
		case s.language == "de" && r == '\u0308' && strings.ContainsRune("aou", base):
			plain.WriteByte('e') // as German crosswords do: schön is not schon
		}
	}
	return norm.NFC.String(plain.String())
}

// isAccent reports whether r is a mark that its script can be written without. The marks
// of other scripts are vowels and tones, without which a word is another word.
func isAccent(r rune) bool {
	switch {
	case 0x300 <= r && r <= 0x36f: // Latin, Greek and Cyrillic
		return true
	case 0x653 <= r && r <= 0x655: // the hamza and the madda are part of Arabic spelling
		return false
	case 0x591 <= r && r <= 0x6ed: // Hebrew and Arabic
		return unicode.Is(unicode.Mn, r) || r == 'ـ'
	}
	return false
}

// plainLetter undoes the strokes and the ligatures that Unicode does not decompose.
func plainLetter(r rune) string {
	switch r {
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ':
		return "d"
	case 'œ':
		return "oe"
	case 'æ':
		return "ae"
	}
	return string(r)
}

// mostlyIn reports whether at least half of the texts start with a letter of some kind.
func mostlyIn(texts []string, isOfKind func(rune) bool) bool {
	balance := 0
	for _, text := range texts {
		switch {
		case text == hole:
		case isOfKind(firstRune(text)):
			balance++
		default:
			balance--
		}
	}
	return balance >= 0 && slices.ContainsFunc(texts, func(text string) bool { return text != hole })
}

// isRightToLeft covers Hebrew, Arabic and their neighbours in Unicode.
func isRightToLeft(r rune) bool {
	return 0x590 <= r && r <= 0x8ff || 0xfb1d <= r && r <= 0xfdff || 0xfe70 <= r && r <= 0xfefc
}

// isSyllable reports whether a square of this script holds a syllable, so that two of them make a word.
func isSyllable(r rune) bool {
	const firstIndic, lastIndic = 0x900, 0xdff
	return r >= firstIndic && (r <= lastIndic || unicode.In(r, unicode.Hangul, unicode.Han, unicode.Hiragana, unicode.Katakana))
}
