package nb

import (
	"fmt"
	"reflect"
	"slices"

	"puzzlebook/internal/number"
	"puzzlebook/internal/player"
	"puzzlebook/kernel/internal/incell/draw"
)

// maxFrames keeps an endless loop from filling the memory, and a notebook from growing too large to open.
const maxFrames = 10_000

// A Film is a sequence of pictures, which [Show] shows as one, with controls to step through
// them and to play them. The zero Film is empty and ready for use.
//
// The player needs no running kernel, so it works in a saved notebook, an HTML export,
// and as the Picture of a report's section. Where scripts are not allowed, four frames stand for it.
type Film struct {
	// Title is plain text, shown above the controls.
	Title string

	frames []player.Frame
	err    error
}

// Add appends a frame: anything that [Show] can draw, under a caption of plain text.
// The value is drawn at once, so it may change afterwards.
//
// A film takes 10,000 frames. One more, an error as the value, or
// a value that cannot be drawn is reported when the film is shown.
func (f *Film) Add(caption string, value any) {
	if f.err != nil {
		return
	}
	if len(f.frames) == maxFrames {
		f.err = errTooLong
		return
	}
	data, err := bundle(value)
	if err != nil {
		f.err = fmt.Errorf("frame %d of the film: %w", len(f.frames)+1, err)
		return
	}
	text, _ := data[mimeText].(string)
	f.frames = append(f.frames, player.Frame{Caption: caption, HTML: richHTML(rendered(data), text), Text: text})
}

var errTooLong = fmt.Errorf("a film takes at most %s", number.Of(maxFrames, "frame"))

// Replay shows each game, solution or slice in the player, as [FilmOf] films it.
// It treats errors as [Show] does, so Replay(puzzle.Solve()) works.
func Replay(values ...any) {
	for _, value := range worthShowing(values) {
		if !isError(value) {
			value = FilmOf(value)
		}
		Show(value)
	}
}

// FilmOf returns a film of a Pousse game or result, move by move; of a Chiffres
// solution or game, line by line; or of the items of a slice or an array.
// Any other value makes a film of one frame.
func FilmOf(value any) Film {
	switch film := value.(type) {
	case Film:
		return film
	case *Film:
		if film != nil {
			return *film
		}
	}
	if frames, ok := draw.Replay(value, maxFrames); ok {
		if frames == nil {
			return Film{err: errTooLong}
		}
		return Film{frames: slices.Clip(frames)}
	}
	var film Film
	items := reflect.ValueOf(value)
	if kind := items.Kind(); kind != reflect.Slice && kind != reflect.Array {
		film.Add("", value)
		return film
	}
	if items.Len() > maxFrames {
		return Film{err: errTooLong}
	}
	for i := range items.Len() {
		film.Add("", items.Index(i).Interface())
	}
	return film
}

func (f Film) film() player.Film { return player.Film{Title: f.Title, Frames: f.frames} }

// HTML returns the player as a fragment that needs no other file, or says why the film could not be made.
func (f Film) HTML() string {
	if f.err != nil {
		return "<p>" + player.Escape(f.String()) + "</p>"
	}
	return f.film().HTML()
}

// String returns four of the frames as text, or says why the film could not be made.
func (f Film) String() string {
	if f.err != nil {
		return "error: " + f.err.Error()
	}
	return f.film().String()
}

// MIMEBundle returns both forms, for [Show].
func (f Film) MIMEBundle() (map[string][]byte, error) {
	if f.err != nil {
		return nil, f.err
	}
	return f.film().MIMEBundle()
}
