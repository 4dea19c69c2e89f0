// Generate writes the default dictionary from Debian's wamerican.
//
//	go run ./generate /usr/share/dict/american-english english.txt
package main

import (
	"crypto/sha256"
	"fmt"
	"log"
	"os"

	"puzzlebook/puzzles/wordsearch/internal/wordlist"
)

// Another release would change every published count, and needs its new words screened.
const (
	release = "wamerican 2020.12.07-2"
	digest  = "9f513f1ceadb6a01c5485b7dbdfd5118dc66cd70b59cae2851292112d4066a32"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: generate SOURCE OUTPUT")
	}
	source, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatalf("%v: install %s", err, release)
	}
	if got := fmt.Sprintf("%x", sha256.Sum256(source)); got != digest {
		log.Fatalf("%s is not from %s: its SHA-256 is %s, not %s", os.Args[1], release, got, digest)
	}
	if err := os.WriteFile(os.Args[2], []byte(wordlist.Select(string(source))), 0o644); err != nil {
		log.Fatal(err)
	}
}
