package grade

import (
	"fmt"
	"testing"

	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/internal/protocol/verdict"
)

func TestFeedbackKeepsAHiddenCasesValues(t *testing.T) {
	values := []string{"secretCall", "secretWant", "secretGot", "secretPrint", "secretPicture"}
	r := Report{course: &course.Course{}, Sheet: verdict.Sheet{{Status: verdict.Wrong, Evidence: verdict.Evidence{
		Call: values[0], Want: values[1], Got: values[2], Printed: values[3], Picture: verdict.Figure{HTML: values[4]},
		Hidden: true, Advice: []string{"Capitals count too."},
	}}}}
	wantNone(t, fmt.Sprint(r.page(false)), values...)
	wantAll(t, fmt.Sprint(r.page(false)), "Capitals count too.")
	wantAll(t, fmt.Sprint(r.page(true)), values...)
	r.Sheet[0].Hidden = false
	wantAll(t, fmt.Sprint(r.page(false)), values...)
}
