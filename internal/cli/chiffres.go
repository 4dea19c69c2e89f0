package cli

import "github.com/spf13/cobra"

func chiffresCommands() []*cobra.Command { return nil }
