package cli

import "github.com/spf13/cobra"

func wordsearchCommands() []*cobra.Command { return nil }
