package cli

import "github.com/spf13/cobra"

func pousseCommands() []*cobra.Command { return nil }
