package widget

import (
	_ "embed" // the script and its styles
	"encoding/json"
	"fmt"
	"html"
	"time"

	"puzzlebook/internal/protocol/pipe"
)

var (
	//go:embed controls.js
	controlsScript string
	//go:embed notebook.js
	notebookScript string
	//go:embed view.css
	styles string
)

// anywidgetVersions are those that the script is written for.
const anywidgetVersions = ">=0.9.0 <1.0.0"

const (
	waiting  = "Waiting for the browser. If it cannot take clicks, you will play by typing."
	noClicks = "Play by typing: clicks need JupyterLab with the anywidget extension."
	noMoves  = "The controls need JupyterLab with the anywidget extension."
)

type object = map[string]any

// A view is a game or a set of sliders. Its ID names the comm and the display.
type view struct {
	cell  *Cell
	reply func(pipe.CommValue)
	timer *time.Timer // until the script answers

	screen  pipe.Screen
	picture map[string]json.RawMessage // the output under a lasting view
	printed string                     // by the call that made the picture
	note    string                     // in the kernel's own voice
	game    int                        // which of its cell's games it is, from 0
	played  bool                       // a move has been made

	displayed [2]bool // the still, and the picture
	live      bool    // the script has answered
	inPlace   bool    // and it keeps the notebook's outputs up to date itself
}

func (v *view) open() {
	if !v.screen.Lasting {
		v.note = waiting
	} else if v.cell.ID != "" { // a console has no cells, and would show no update of a blank picture
		v.picture = v.screen.Picture
	}
	v.display(v.outputs())
	v.note = ""
	v.cell.Publish("comm_open", object{
		"comm_id": v.screen.ID, "target_name": widgetTarget, "data": object{"state": v.state(), "buffer_paths": []any{}},
	}, object{"version": "2.1.0"})
}

func (v *view) goLive(inPlace bool) {
	v.live, v.inPlace, v.note = true, inPlace, ""
	if !inPlace {
		output := v.still() // for a front end that cannot show the widget
		output["application/vnd.jupyter.widget-view+json"] = object{"model_id": v.screen.ID, "version_major": 2, "version_minor": 0}
		v.display([]any{output})
	}
	v.redraw(true)
}

// redraw sends what has changed: always the controls, and perhaps the picture.
func (v *view) redraw(withPicture bool) {
	state := object{"html": v.screen.Live + v.footer(), "live": v.live}
	switch {
	case v.inPlace:
		state["still"] = v.still()
		if withPicture {
			state["picture"] = v.picture
		}
	case !v.live:
		v.display(v.outputs())
		return
	case withPicture && v.picture != nil:
		v.display([]any{nil, v.picture})
	}
	v.cell.Publish("comm_msg", v.stateMessage(state), nil)
}

// close leaves the given outputs in the view's place.
func (v *view) close(outputs []any) {
	v.timer.Stop()
	v.display(outputs)
	if v.live {
		// A reloaded page has forgotten the displays' IDs, so there the script does the same.
		data := object{"method": "custom", "content": object{"last": outputs}}
		v.cell.Publish("comm_msg", object{"comm_id": v.screen.ID, "data": data}, nil)
	}
	v.cell.Publish("comm_close", object{"comm_id": v.screen.ID, "data": object{}}, nil)
	v.tell(pipe.EventClosed)
}

// state is all that a page needs to show the view.
func (v *view) state() object {
	state := object{
		"_model_module": "anywidget", "_model_name": "AnyModel", "_model_module_version": anywidgetVersions,
		"_view_module": "anywidget", "_view_name": "AnyView", "_view_module_version": anywidgetVersions,
		"_anywidget_id": "puzzlebook.view", "_esm": controlsScript + notebookScript, "_css": styles,
		"view": v.screen.ID, "lasting": v.screen.Lasting, "live": v.live, "html": v.screen.Live + v.footer(),
	}
	if v.inPlace {
		state["still"], state["picture"] = v.still(), v.picture
	}
	return state
}

func (v *view) stateMessage(state object) object {
	return object{"comm_id": v.screen.ID, "data": object{"method": "update", "state": state, "buffer_paths": []any{}}}
}

// outputs are what a saved notebook holds of the view.
func (v *view) outputs() []any {
	if v.picture != nil {
		return []any{v.still(), v.picture}
	}
	return []any{v.still()}
}

// still is the view without its controls. The script finds it by its class.
func (v *view) still() object {
	text := v.screen.Text
	for _, more := range []string{v.printed, v.note} {
		if more != "" {
			text += "\n" + more
		}
	}
	page := `<div class="pb-view-` + html.EscapeString(v.screen.ID) + `">` + v.screen.Still + v.footer() + "</div>"
	return object{"text/html": page, "text/plain": text}
}

func (v *view) footer() (footer string) {
	const plain = `class="tex2jax_ignore mathjax_ignore"`
	if v.printed != "" {
		footer += fmt.Sprintf(`<pre %s style="margin:4px 0;white-space:pre-wrap">%s</pre>`, plain, html.EscapeString(v.printed))
	}
	if v.note != "" {
		footer += fmt.Sprintf(`<div %s style="font-size:13px;margin:4px 0"><i>%s</i></div>`, plain, html.EscapeString(v.note))
	}
	return footer
}

// display shows or updates the outputs that are not nil.
func (v *view) display(outputs []any) {
	for i, data := range outputs {
		if data == nil {
			continue
		}
		msgType := "update_display_data"
		if !v.displayed[i] {
			msgType, v.displayed[i] = "display_data", true
		}
		transient := object{"display_id": fmt.Sprint(v.screen.ID, "-", i)}
		v.cell.Publish(msgType, object{"data": data, "metadata": object{}, "transient": transient}, nil)
	}
}

func (v *view) tell(event string) {
	if v.screen.Lasting {
		v.reply(pipe.CommValue{Address: pipe.AddressMove, Value: v.screen.ID + " " + event})
	} else {
		v.reply(pipe.CommValue{Address: pipe.AddressEvent, Value: event})
	}
}
