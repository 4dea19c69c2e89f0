package browser

import (
	"context"
	"errors"
	"syscall/js"
)

// host has the functions of web/kernel.js.
var host = js.Global().Get("host")

// await calls a method that returns a promise. The end of ctx abandons it.
func await(ctx context.Context, object js.Value, method string, args ...any) (js.Value, error) {
	type settled struct {
		value js.Value
		err   error
	}
	done := make(chan settled, 1)
	var resolve, reject js.Func
	settle := func(s settled) {
		resolve.Release()
		reject.Release()
		done <- s
	}
	resolve = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settle(settled{value: args[0]})
		return nil
	})
	reject = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settle(settled{err: errors.New(args[0].Get("message").String())})
		return nil
	})
	object.Call(method, args...).Call("then", resolve, reject)
	select {
	case s := <-done:
		return s.value, s.err
	case <-ctx.Done():
		return js.Undefined(), ctx.Err()
	}
}

func array(texts []string) (values []any) {
	for _, text := range texts {
		values = append(values, text)
	}
	return values
}

func bytesOf(value js.Value) []byte {
	bytes := make([]byte, value.Length())
	js.CopyBytesToGo(bytes, value)
	return bytes
}

// Send gives JupyterLite a message.
func Send(message string) { host.Call("send", message) }

// Receive waits for JupyterLite's next message.
func Receive() string {
	message, _ := await(context.Background(), host, "receive") // which is never rejected
	return message.String()
}
