package cli

import (
	"io/fs"

	"github.com/spf13/cobra"
)

func lessonCommands(fs.FS) []*cobra.Command { return nil }
