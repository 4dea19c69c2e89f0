package cli

import (
	"io/fs"

	"github.com/spf13/cobra"
)

func setupCommands(fs.FS) []*cobra.Command { return nil }
