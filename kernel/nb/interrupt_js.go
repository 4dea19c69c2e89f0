package nb

import (
	"context"
	"os"

	"puzzlebook/internal/protocol/pipe"
)

func untilInterrupt() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		if _, err := os.ReadFile(pipe.InterruptDevice); err == nil {
			cancel()
		}
	}()
	return ctx, cancel
}
