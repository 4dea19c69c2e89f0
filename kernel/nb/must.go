package nb

// Must returns the value of a call that may fail. If the call has failed, Must
// panics with the error, which stops the cell at that line.
//
//	puzzle := nb.Must(chiffres.Standard.Deal(7))
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
