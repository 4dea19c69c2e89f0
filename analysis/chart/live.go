package chart

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"image/color"
	"regexp"
	"strings"

	"puzzlebook/internal/inline"
)

var (
	//go:embed live.js
	liveScript string
	//go:embed live.css
	liveStyle string
)

// html returns the chart as a part of a page, with the script that makes it live.
func (f *figure) html() ([]byte, error) {
	chart, err := f.onScreen()
	script := inline.Script("const element = document.currentScript.parentNode.parentNode;\n" + liveScript)
	return []byte("<div>" + chart + script + "</div>"), err
}

// script returns the chart as JavaScript for a notebook, which gives it an element to fill.
func (f *figure) script() ([]byte, error) {
	chart, err := f.onScreen()
	if err != nil {
		return nil, err
	}
	var quoted strings.Builder
	quoter := json.NewEncoder(&quoted)
	quoter.SetEscapeHTML(false)
	err = quoter.Encode(chart)
	return fmt.Appendf(nil, "element.innerHTML = %s; { %s }", quoted.String(), inline.Bare(liveScript)), err
}

// onScreen returns the SVG in the colours of its page's theme.
func (f *figure) onScreen() (string, error) {
	svg, err := f.svg()
	drawn := string(svg)
	if f.custom == nil && !strings.Contains(drawn, "<image ") { // a user's own colours, or an image's, cannot follow
		drawn = themed(drawn)
	}
	// The classes keep MathJax from users' dollar signs.
	return `<div class="pb-chart tex2jax_ignore mathjax_ignore"><style>` + inline.Bare(liveStyle) + "</style>" + drawn + "</div>", err
}

// themed gives each colour that has a dark twin a second declaration, which a browser too old to know it ignores.
func themed(svg string) string {
	twins := map[color.NRGBA]color.NRGBA{
		white: night, ink: {0xe6, 0xe6, 0xe6, 0xff}, muted: {0xa8, 0xa8, 0xa8, 0xff}, faint: {0x36, 0x36, 0x36, 0xff},
		palette[0]: {0x2b, 0x8c, 0xd6, 0xff}, palette[len(palette)-1]: {0xcc, 0xcc, 0xcc, 0xff},
	}
	for shade := range shades {
		twins[shadeIn(ramp, shade)] = shadeIn(darkRamp, shade)
	}
	hex := func(c color.NRGBA) string { return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B) }
	var pairs []string
	for light, dark := range twins {
		for _, property := range []string{"fill:", "stroke:"} {
			pairs = append(pairs, property+hex(light), fmt.Sprintf("%s%s;%[1]slight-dark(%[2]s,%s)", property, hex(light), hex(dark)))
		}
	}
	replacer := strings.NewReplacer(pairs...)
	return tag.ReplaceAllStringFunc(svg, replacer.Replace)
}

// tag matches markup, and so leaves users' text alone.
var tag = regexp.MustCompile(`<[^>]*>`)
