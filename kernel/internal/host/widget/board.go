package widget

import (
	_ "embed" // the script and its styles
	"time"

	"puzzlebook/internal/base/pipe"
)

var (
	//go:embed board.js
	script string
	//go:embed board.css
	styles string
)

const (
	waiting  = `<div style="opacity:.75">Waiting for the browser. If it cannot take clicks, you will play by typing.</div>`
	noClicks = "Play by typing: clicks need JupyterLab with the anywidget extension."
)

// A board is one output that is being played. Its ID names the comm and the display.
type board struct {
	id      string
	screen  pipe.Screen
	live    bool // the script has answered
	timer   *time.Timer
	reply   func(pipe.CommValue)
	publish Publish
}

func (b *board) open() {
	b.display("display_data", still(pipe.Screen{Still: b.screen.Still + waiting, Text: b.screen.Text}))
	b.publish("comm_open", object{
		"comm_id": b.id, "target_name": widgetTarget, "data": object{"state": b.state(), "buffer_paths": []any{}},
	}, object{"version": "2.1.0"})
}

func (b *board) goLive() {
	b.live = true
	output := still(b.screen) // for a front end that cannot show the widget
	output["application/vnd.jupyter.widget-view+json"] = object{"model_id": b.id, "version_major": 2, "version_minor": 0}
	b.display("update_display_data", output)
	b.update(b.screen)
	b.tell(pipe.EventReady)
}

func (b *board) update(screen pipe.Screen) {
	b.screen = screen
	b.publish("comm_msg", b.stateMessage(object{"html": screen.Live, "still": still(screen)}), nil)
}

func (b *board) close(output object) {
	b.timer.Stop()
	b.display("update_display_data", output)
	if b.live {
		// A reloaded page has forgotten the display's ID, so there the script does the same.
		b.publish("comm_msg", object{"comm_id": b.id, "data": object{"method": "custom", "content": object{"still": output}}}, nil)
	}
	b.publish("comm_close", object{"comm_id": b.id, "data": object{}}, nil)
	b.tell(pipe.EventClosed)
}

func (b *board) state() object {
	state := object{
		"_model_module": "anywidget", "_model_name": "AnyModel", "_model_module_version": "*",
		"_view_module": "anywidget", "_view_name": "AnyView", "_view_module_version": "*",
		"_anywidget_id": "puzzlebook.board", "_esm": script, "_css": styles,
		"board": b.id, "html": b.screen.Live,
	}
	if b.live {
		state["still"] = still(b.screen) // which tells a reloaded page to put the board back
	}
	return state
}

func (b *board) stateMessage(state object) object {
	return object{"comm_id": b.id, "data": object{"method": "update", "state": state, "buffer_paths": []any{}}}
}

func (b *board) display(msgType string, data object) {
	b.publish(msgType, object{"data": data, "metadata": object{}, "transient": object{"display_id": b.id}}, nil)
}

func (b *board) tell(event string) { b.reply(pipe.CommValue{Address: pipe.AddressEvent, Value: event}) }

type object = map[string]any

// still is the output of a board that is not being played.
func still(s pipe.Screen) object { return object{"text/html": s.Still, "text/plain": s.Text} }
