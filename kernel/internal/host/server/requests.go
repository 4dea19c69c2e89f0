package server

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"puzzlebook/internal/library"
	"puzzlebook/kernel/internal/host/wire"
)

// answer acts on a message, and returns the content of its reply if it is a request.
func (s *Server) answer(ctx context.Context, m *wire.Message) (object, error) {
	switch m.Type {
	case "kernel_info_request":
		return kernelInfo(), nil
	case "interrupt_request":
		s.Interrupt()
		return object{}, nil
	case "shutdown_request":
		return s.shutdown(m)
	case "is_complete_request":
		return s.isComplete(m)
	case "history_request":
		return s.history.answer(m)
	case "complete_request":
		return s.complete(ctx, m)
	case "inspect_request":
		return s.inspect(ctx, m)
	case "comm_info_request":
		return s.commInfo(m)
	case "comm_open", "comm_msg", "comm_close":
		s.parts.Widgets.FromBrowser(m.Type, m.Content, func(msgType string, content, metadata object) {
			s.publish(m, msgType, content, metadata)
		})
		return nil, nil
	}
	return nil, fmt.Errorf("this kernel does not support %s", m.Type)
}

func kernelInfo() object {
	return object{
		"protocol_version":       wire.Version,
		"implementation":         "puzzlebook",
		"implementation_version": library.Version(),
		"banner":                 "Puzzlebook: Go in a notebook. Run %help for a summary.",
		"debugger":               false,
		"language_info": object{
			"name":            "go",
			"version":         strings.TrimPrefix(runtime.Version(), "go"),
			"mimetype":        "text/x-go",
			"file_extension":  ".go",
			"pygments_lexer":  "go",
			"codemirror_mode": "go",
		},
		"help_links": []object{
			{"text": "Go standard library", "url": "https://pkg.go.dev/std"},
			{"text": "Go language specification", "url": "https://go.dev/ref/spec"},
		},
	}
}

// shutdown ends the kernel also when a restart is wanted: Jupyter starts the new one.
func (s *Server) shutdown(m *wire.Message) (object, error) {
	var request struct{ Restart bool }
	if err := parse(m, &request); err != nil {
		return nil, err
	}
	content := object{"status": "ok", "restart": request.Restart}
	s.publish(m, "shutdown_reply", content, nil) // tells the other clients
	s.stop()
	return content, nil
}

func (s *Server) isComplete(m *wire.Message) (object, error) {
	var request struct{ Code string }
	if err := parse(m, &request); err != nil {
		return nil, err
	}
	if s.parts.IsComplete(request.Code) {
		return object{"status": "complete"}, nil
	}
	return object{"status": "incomplete", "indent": nextIndent(request.Code)}, nil
}

// nextIndent is the indent of the last line, and one step more after an opening bracket.
// The step is spaces, because a console draws a tab as ^I.
func nextIndent(code string) string {
	line := code[strings.LastIndexByte(code, '\n')+1:]
	text := strings.TrimLeft(line, " \t")
	indent := line[:len(line)-len(text)]
	if text = strings.TrimSpace(text); text != strings.TrimRight(text, "{([") {
		indent += "    "
	}
	return indent
}

func (s *Server) commInfo(m *wire.Message) (object, error) {
	var request struct {
		Target string `json:"target_name"`
	}
	if err := parse(m, &request); err != nil {
		return nil, err
	}
	comms := object{}
	for id, target := range s.parts.Widgets.Comms() {
		if request.Target == "" || request.Target == target {
			comms[id] = object{"target_name": target}
		}
	}
	return object{"comms": comms}, nil
}

func (s *Server) complete(ctx context.Context, m *wire.Message) (object, error) {
	code, cursor, err := codeAndCursor(m)
	if err != nil {
		return nil, err
	}
	found := s.parts.Editor.Complete(ctx, code, cursor)
	start, end := utf8.RuneCountInString(code[:found.Start]), utf8.RuneCountInString(code[:found.End])
	matches, details := []string{}, []object{}
	for _, match := range found.Matches {
		matches = append(matches, match.Text)
		details = append(details, object{"start": start, "end": end, "text": match.Text, "type": match.Kind, "signature": match.Detail})
	}
	return object{
		"matches": matches, "cursor_start": start, "cursor_end": end,
		"metadata": object{"_jupyter_types_experimental": details},
	}, nil
}

func (s *Server) inspect(ctx context.Context, m *wire.Message) (object, error) {
	code, cursor, err := codeAndCursor(m)
	if err != nil {
		return nil, err
	}
	data := object{}
	text := s.parts.Editor.Inspect(ctx, code, cursor)
	if text != "" {
		data[plainText] = text
	}
	return object{"found": text != "", "data": data, "metadata": object{}}, nil
}

// codeAndCursor turns Jupyter's cursor, which counts code points, into a byte offset.
func codeAndCursor(m *wire.Message) (code string, cursor int, err error) {
	var request struct {
		Code   string
		Cursor *int `json:"cursor_pos"`
	}
	if err := parse(m, &request); err != nil {
		return "", 0, err
	}
	if request.Cursor != nil {
		passed := 0
		for offset := range request.Code {
			if passed >= *request.Cursor {
				return request.Code, offset, nil
			}
			passed++
		}
	}
	return request.Code, len(request.Code), nil
}
