package editor

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"time"
)

const (
	// answerTime allows for the first request, during which gopls loads the standard library.
	answerTime = 15 * time.Second
	// maxTimeouts in a row mean that gopls is hung, not slow.
	maxTimeouts = 2
	// idleTime frees gopls's memory, which is many times the kernel's, in a notebook that is only left open.
	idleTime = 15 * time.Minute
)

// gopls is started when first needed, and again after it has died or hung.
type gopls struct {
	tools      Tools
	answerTime time.Duration
	idleTime   time.Duration
	turn       chan struct{} // holds a token while a request is under way, and guards the fields below

	conn     *connection
	idle     *time.Timer
	path     string // of the open draft
	version  int
	goMod    string
	timeouts int
}

// ask sends a request about the cursor's place in a draft.
func (g *gopls) ask(ctx context.Context, method string, draft Draft, result any) error {
	ctx, cancel := context.WithTimeout(ctx, g.answerTime)
	defer cancel()
	select {
	case g.turn <- struct{}{}:
		defer func() { <-g.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if g.idle == nil {
		g.idle = time.AfterFunc(g.answerTime+g.idleTime, g.close)
	}
	defer g.idle.Reset(g.idleTime)
	wasRunning := g.conn != nil
	err := g.request(ctx, method, draft, result)
	if errors.Is(err, errStopped) && wasRunning && ctx.Err() == nil {
		g.stop()
		err = g.request(ctx, method, draft, result)
	}
	switch {
	case err == nil:
		g.timeouts = 0
	case errors.Is(err, context.DeadlineExceeded) && g.timeouts+1 < maxTimeouts:
		g.timeouts++
	default:
		g.stop()
	}
	return err
}

func (g *gopls) request(ctx context.Context, method string, draft Draft, result any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if draft.Path != g.path {
		g.stop()
		if err := g.start(ctx, draft); err != nil {
			return err
		}
	}
	if err := g.update(ctx, draft); err != nil {
		return err
	}
	return g.conn.call(ctx, method, object{
		"textDocument": object{"uri": uri(draft.Path)},
		"position":     positionOf(draft.Source, draft.Offset),
	}, result)
}

func (g *gopls) start(ctx context.Context, draft Draft) error {
	server, err := g.tools.StartGopls(draft.Dir)
	if err != nil {
		return err
	}
	g.conn = connect(server)
	if err := g.conn.call(ctx, "initialize", object{
		"rootUri":      uri(draft.Dir),
		"capabilities": object{"textDocument": object{"hover": object{"contentFormat": []string{"plaintext"}}}},
		"initializationOptions": object{
			"matcher": "caseInsensitive", "deepCompletion": false, "completionBudget": "0s",
			"completeUnimported": false, "importsSource": "off", // or it offers all of the module cache
			"linksInHover": false, "staticcheck": false, "diagnosticsTrigger": "Save",
		},
	}, new(object)); err != nil {
		return err
	}
	if err := g.conn.notify(ctx, "initialized", object{}); err != nil {
		return err
	}
	g.path = draft.Path
	return nil
}

// update gives gopls the draft's text, and tells it if a cell has changed go.mod.
func (g *gopls) update(ctx context.Context, draft Draft) error {
	goModPath := filepath.Join(draft.Dir, "go.mod")
	goMod, _ := os.ReadFile(goModPath) // if it is gone, that is a change too
	changed := g.goMod != string(goMod)
	g.goMod = string(goMod)
	g.version++
	document := object{"uri": uri(draft.Path), "version": g.version}
	if g.version == 1 {
		document["languageId"], document["text"] = "go", draft.Source
		return g.conn.notify(ctx, "textDocument/didOpen", object{"textDocument": document})
	}
	if changed {
		const fileChanged = 2
		changes := []object{
			{"uri": uri(goModPath), "type": fileChanged},
			{"uri": uri(filepath.Join(draft.Dir, "go.sum")), "type": fileChanged},
		}
		if err := g.conn.notify(ctx, "workspace/didChangeWatchedFiles", object{"changes": changes}); err != nil {
			return err
		}
	}
	change := object{"textDocument": document, "contentChanges": []object{{"text": draft.Source}}}
	return g.conn.notify(ctx, "textDocument/didChange", change)
}

func (g *gopls) stop() {
	if g.conn != nil {
		_ = g.conn.Close() // it is closed already if gopls has died
	}
	g.conn, g.path, g.version, g.timeouts = nil, "", 0, 0
}

func (g *gopls) close() {
	g.turn <- struct{}{}
	defer func() { <-g.turn }()
	g.stop()
}

func uri(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }
