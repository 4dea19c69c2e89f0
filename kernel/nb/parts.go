package nb

import (
	"puzzlebook/internal/parts"
	"puzzlebook/internal/protocol/pipe"
)

// splitParts replaces each output that offers parts by those. Outside a notebook, where only text shows, it stays whole.
func splitParts(outputs []pipe.Bundle) (all []pipe.Bundle, err error) {
	for _, whole := range outputs {
		if !offersParts(whole) || !pipe.InNotebook() {
			all = append(all, whole)
			continue
		}
		encoded, _ := whole[parts.MIME].(string)
		decoded, err := parts.Decode([]byte(encoded))
		if err != nil {
			return nil, err
		}
		for _, forms := range decoded {
			all = append(all, asBundle(forms))
		}
	}
	return all, nil
}

func offersParts(output pipe.Bundle) bool { return output[parts.MIME] != nil }
