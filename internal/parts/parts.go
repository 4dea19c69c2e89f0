// Package parts lets one value be shown as several outputs of a cell.
//
// An export's sanitiser drops a picture that lies inside HTML, and keeps one that is an output by itself.
// So a value with text and pictures gives its usual forms, and under [MIME] the same again in parts.
package parts

import "encoding/json"

// MIME is the key of the parts, among the forms that a MIMEBundle method returns.
const MIME = "application/vnd.puzzlebook.parts.v1+json"

// Forms are the ways to show one thing, by their MIME types.
type Forms = map[string][]byte

// Encode returns what stands under MIME.
func Encode(parts []Forms) ([]byte, error) { return json.Marshal(parts) }

// Decode reads what Encode wrote.
func Decode(encoded []byte) (parts []Forms, err error) {
	err = json.Unmarshal(encoded, &parts)
	return parts, err
}
