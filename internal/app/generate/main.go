// Generate writes the student copies of the lessons in a folder from the worked copies in its solutions folder.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"puzzlebook/internal/app/notebook"
	"puzzlebook/internal/base/lesson"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate LESSONS-FOLDER")
	}
	for _, l := range lesson.All() {
		if err := generate(os.Args[1], l.Name+".ipynb"); err != nil {
			log.Fatal(err)
		}
	}
}

func generate(dir, name string) error {
	source := filepath.Join(dir, "solutions", name)
	worked, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	student, err := notebook.StudentCopy(worked)
	if err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	return os.WriteFile(filepath.Join(dir, name), student, 0o644)
}
