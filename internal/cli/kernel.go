package cli

import (
	"io/fs"

	"github.com/spf13/cobra"
)

func kernelCommands(fs.FS) []*cobra.Command { return nil }
