package source

import "testing"

func TestShadow(t *testing.T) {
	for body, want := range map[string]int{
		"sum := 0\nfor _, x := range xs {\nsum := sum + x\nprint(sum)\n}\nreturn sum":   4,
		"for n > 0 {\nn := n / 10\nprint(n)\n}\nreturn 0":                               3,
		"for i := 0; i < n; {\ni := i + 1\nprint(i)\n}\nreturn 0":                       3,
		"if n > 0 {\nresult := 1\nprint(result)\n}\nreturn":                             3,
		"total := total + n\nreturn total":                                              2,
		"low := 0\nswitch {\ncase n > 0:\nlow, k := 1, 2\nprint(low, k)\n}\nreturn low": 5,

		"total := n\nreturn total":                                             0,
		"a := 1\na, b := 2, 3\nreturn a + b":                                   0,
		"if n > 0 {\nk := 1\nprint(k)\n}\nk := 2\nreturn k":                    0,
		"for _, x := range xs {\nx := x\nprint(x)\n}\nreturn 0":                0,
		"k := 1\nif k := n; k > 0 {\nprint(k)\n}\nreturn k":                    0,
		"k := 1\nprint(k)\nif n > 0 {\nk := 2\nprint(k)\n}\nreturn 0":          0,
		"for range xs {\nif n > 0 {\nk := 1\nprint(k)\n}\nk := 2\nprint(k)\n}": 0,
	} {
		p := parse("package main; var total int; func f(n int, xs []int) (result int) {\n" + body + "\n}")
		if _, place := p.Shadow([]string{"f"}); place.Line != want || p.file == nil {
			t.Errorf("%s\ngot line %d, want %d", body, place.Line, want)
		}
	}
}
