package number

import "testing"

func TestNumbersRead(t *testing.T) {
	for want, got := range map[string]string{
		"-1,234,567":   Count(-1234567),
		"1,000.12345":  Group("1000.12345"),
		"91.2%":        Percent(0.91218),
		"100.0%":       Percent(1),
		"99.9985%":     Percent(0.999985),
		"0.0047%":      Percent(0.000047),
		"1 board":      Of(1, "board"),
		"2,000 boards": Of(2000, "board"),
		"a":            List([]string{"a"}),
		"a, b and c":   List([]string{"a", "b", "c"}),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSeconds(t *testing.T) {
	cases := map[float64]string{0: "0.00 ns", 1.25e-9: "1.25 ns", 9.996e-6: "10.0 µs", 0.9996: "1.00 s", 1800: "1,800 s"}
	for seconds, want := range cases {
		if got := Seconds(seconds); got != want {
			t.Errorf("Seconds(%v) = %q, want %q", seconds, got, want)
		}
	}
}
