package hooks

import "sync"

var (
	droppedMu sync.Mutex
	dropped   = map[string]bool{} // by place
)

// CheckError1 takes the result of a statement that ignores an error, and tells of one that is not nil.
func CheckError1(err error) {
	if err != nil {
		tellDropped(err)
	}
}

// CheckError2 is CheckError1 for two results.
func CheckError2[T any](_ T, err error) {
	if err != nil {
		tellDropped(err)
	}
}

// CheckErrorN is CheckError1 for any more results.
func CheckErrorN(results ...any) {
	if err, ok := results[len(results)-1].(error); ok {
		tellDropped(err)
	}
}

// tellDropped tells only of a line's first error, as the line may be in a loop.
func tellDropped(err error) {
	place := callersPlace(2)
	droppedMu.Lock()
	told := dropped[place]
	dropped[place] = true
	droppedMu.Unlock()
	if !told {
		note(place + " drops an error: " + errorText(err))
	}
}

func errorText(err error) (text string) {
	defer func() {
		if recover() != nil {
			text = "its Error method panics"
		}
	}()
	return err.Error()
}
