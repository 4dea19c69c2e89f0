package verdict

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// A Key stands in for the worked solutions, in a notebook that lacks them. It holds each exercise's answers, by name.
type Key map[string]Answers

// Answers are what one worked solution gives.
type Answers struct {
	Signature     string
	Shown, Hidden []Answer // one for each case, in order
	Withheld      int      // how many hidden ones are left out
	// Fields are those that the teacher's structs have, by type. Any that a student adds do not count.
	Fields map[string][]string `json:",omitempty"`
}

// An Answer is the right result of one case, and the results of the usual mistakes.
type Answer struct {
	Call     uint32         // a checksum of the arguments, which shows when the cases have changed
	Want     string         `json:",omitempty"`
	Mistakes map[string]int `json:",omitempty"` // the index of the mistake that gives a result
}

const (
	keyVersion = "key1:"
	keyColumns = 100
)

// ForStudents returns the key without its hidden cases.
func (k Key) ForStudents() Key {
	shown := Key{}
	for name, answers := range k {
		answers.Hidden, answers.Withheld = nil, len(answers.Hidden)
		shown[name] = answers
	}
	return shown
}

// Text returns the key as lines that can stand in a raw string: JSON, compressed, in base 64.
func (k Key) Text() (string, error) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(packer).Encode(k), packer.Close()); err != nil {
		return "", err
	}
	text := []byte(keyVersion + base64.StdEncoding.EncodeToString(packed.Bytes()))
	return string(bytes.Join(slices.Collect(slices.Chunk(text, keyColumns)), []byte("\n"))), nil
}

// ParseKey reads what Text wrote.
func ParseKey(text string) (k Key, err error) {
	text, known := strings.CutPrefix(strings.Join(strings.Fields(text), ""), keyVersion)
	if !known {
		return nil, errors.New("the lesson's Key is damaged, or from a later Puzzlebook")
	}
	unpacker, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	if err != nil || json.NewDecoder(unpacker).Decode(&k) != nil {
		return nil, errors.New("the lesson's Key is damaged: copy its cell again from the notebook that you were given")
	}
	return k, nil
}
