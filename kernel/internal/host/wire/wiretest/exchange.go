package wiretest

import (
	"fmt"
	"strings"
	"time"
)

// An Exchange is all that a request brought.
type Exchange struct {
	Reply   Object
	Outputs []Message // what was published, apart from the status and the echo of the cell
}

// Greet returns once the kernel answers and its output arrives, as Jupyter's clients wait.
func (c *Client) Greet() *Client {
	c.t.Helper()
	for deadline := time.Now().Add(Patience); time.Now().Before(deadline); {
		id := c.Send("shell", "kernel_info_request", nil)
		c.Next("kernel_info_reply")
		if _, ok := c.Poll(200*time.Millisecond, func(m Message) bool { return m.ParentID == id && isIdle(m) }); ok {
			c.unread = nil
			return c
		}
	}
	c.t.Fatal("nothing arrives on iopub")
	return nil
}

func isIdle(m Message) bool { return m.Content["execution_state"] == "idle" }

// Finish waits for the reply to a request, and for the end of its output.
func (c *Client) Finish(id string) Exchange {
	c.t.Helper()
	var e Exchange
	for idle := false; !idle || e.Reply == nil; {
		m := c.Await("reply and idle status", func(m Message) bool { return m.ParentID == id && m.Channel != "stdin" })
		switch {
		case m.Channel != "iopub":
			e.Reply = m.Content
		case idle:
			c.t.Errorf("%s came after the idle status", m.Type)
		case m.Type == "status":
			idle = isIdle(m)
		case m.Type != "execute_input":
			e.Outputs = append(e.Outputs, m)
		}
	}
	return e
}

// Ask sends a request on the shell channel, and returns the content of its reply.
func (c *Client) Ask(msgType string, content Object) Object {
	c.t.Helper()
	return c.Finish(c.Send("shell", msgType, content)).Reply
}

// Start sends a cell, and returns the request's ID.
func (c *Client) Start(code string) string {
	c.t.Helper()
	return c.Send("shell", "execute_request", Object{"code": code})
}

// Run runs a cell to its end.
func (c *Client) Run(code string) Exchange {
	c.t.Helper()
	return c.Finish(c.Start(code))
}

// Stream returns all that went to "stdout" or "stderr".
func (e Exchange) Stream(name string) string {
	var text strings.Builder
	for _, m := range e.Outputs {
		if m.Type == "stream" && m.Content["name"] == name {
			fmt.Fprint(&text, m.Content["text"])
		}
	}
	return text.String()
}

// Summary gives each output as its kind and its plain text. It joins batches of text, as clients do.
func (e Exchange) Summary() []string {
	var lines []string
	for i, m := range e.Outputs {
		data, _ := m.Content["data"].(Object)
		switch {
		case m.Type == "stream" && i > 0 && e.Outputs[i-1].Content["name"] == m.Content["name"]:
			lines[len(lines)-1] += fmt.Sprint(m.Content["text"])
		case m.Type == "stream":
			lines = append(lines, fmt.Sprint(m.Content["name"], ": ", m.Content["text"]))
		case m.Type == "error":
			lines = append(lines, fmt.Sprint("error: ", m.Content["evalue"]))
		default:
			lines = append(lines, fmt.Sprint(m.Type, ": ", data["text/plain"]))
		}
	}
	return lines
}
