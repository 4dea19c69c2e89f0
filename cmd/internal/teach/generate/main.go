// Generate writes the students' copies of the lessons in a folder, from the worked copies in its solutions folder.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"puzzlebook/cmd/internal/teach/grade"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate LESSONS-FOLDER")
	}
	if err := generate(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// generate does what assign does, but leaves running the blank copies to their tests.
func generate(ctx context.Context, dir string) error {
	library, err := filepath.Abs(filepath.Join(dir, "../.."))
	if err != nil {
		return err
	}
	grader, err := grade.New(ctx, library, time.Hour)
	if err != nil {
		return err
	}
	worked, _ := filepath.Glob(filepath.Join(dir, "solutions", "*.ipynb")) // the pattern is well formed
	for _, path := range worked {
		lesson, err := grader.Learn(ctx, path)
		if err != nil {
			return err
		}
		student, err := lesson.Blank()
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(path)), student, 0o644); err != nil {
			return err
		}
	}
	return nil
}
