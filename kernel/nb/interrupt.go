//go:build !js

package nb

import (
	"context"
	"os"
	"os/signal"
)

func untilInterrupt() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt)
}
