package sweep

import (
	"context"
	"runtime"
)

// An Option changes how a sweep runs, never its result. Of two of a kind, the later wins.
type Option func(*settings)

type settings struct {
	ctx     context.Context
	workers int
	label   string
	quiet   bool
}

// Workers sets how many items are worked on at once. With 0, the default, every core is used.
func Workers(n int) Option { return func(s *settings) { s.workers = n } }

// Context ends the sweep with the context's error once that is cancelled.
// Items that have begun are waited for.
func Context(ctx context.Context) Option { return func(s *settings) { s.ctx = ctx } }

// Label names the work on its progress bar.
func Label(text string) Option { return func(s *settings) { s.label = text } }

// Quiet shows no progress bar.
func Quiet() Option { return func(s *settings) { s.quiet = true } }

// ContextOf returns the context that the options set, for items so slow that they must watch it too.
func ContextOf(options []Option) context.Context { return resolve(options).ctx }

// IsQuiet reports whether the options forbid a progress bar, for work that shows its own.
func IsQuiet(options []Option) bool { return resolve(options).quiet }

func resolve(options []Option) settings {
	s := settings{label: "Sweeping"}
	for _, option := range options {
		if option != nil {
			option(&s)
		}
	}
	if s.ctx == nil {
		s.ctx = context.Background()
	}
	if s.workers == 0 {
		s.workers = runtime.GOMAXPROCS(0)
	}
	return s
}
