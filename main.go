// Puzzlebook is a Go notebook kernel and analysis toolkit for three classic
// programming puzzles: the word search Compare, Chiffres and Pousse.
package main

import (
	"embed"
	"os"

	"puzzlebook/cmd"
)

// source lets an installed binary build cells, open the notebooks and build itself again, with no checkout.
// It leaves out what users save in notebooks/, which is theirs, and may have a name that embed refuses.
//
//go:embed go.mod go.sum LICENSE main.go analysis cmd internal kernel puzzles notebooks/check
//go:embed notebooks/tour.ipynb notebooks/gonb-tour.ipynb notebooks/explore.ipynb notebooks/extras.ipynb notebooks/questions.ipynb
//go:embed notebooks/wordsearch-study.ipynb notebooks/chiffres-study.ipynb notebooks/pousse-study.ipynb
//go:embed notebooks/lessons/compare.ipynb notebooks/lessons/chiffres.ipynb notebooks/lessons/pousse.ipynb
//go:embed notebooks/lessons/solutions/compare.ipynb notebooks/lessons/solutions/chiffres.ipynb notebooks/lessons/solutions/pousse.ipynb
//go:embed notebooks/lessons/wrap.ipynb notebooks/lessons/solutions/wrap.ipynb
var source embed.FS

func main() {
	_ = os.Unsetenv("GOROOT") // the go command finds its own, and version managers leave that of another Go
	os.Exit(cmd.Run(source, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
