package course

import (
	"fmt"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/cell"
)

// A Cell is a code cell, without the commands that marking leaves out.
type Cell struct {
	Number  int // its place in the notebook, counting Markdown cells too
	Text    string
	Imports []string // as lines of Go
	Decls   []Decl
	defines []string // the variables that its statements declare
	// Plain says that the cell only declares, and runs nothing. Such cells can be run as one.
	Plain bool
	// Scores says that it asked for the lesson's score.
	Scores bool

	parsed   *cell.Cell
	code     *cell.Code
	syntaxOK bool
	teachers bool
}

// A Decl is one declaration.
type Decl struct {
	*cell.Decl
	Source string
	tokens []string
}

// Name returns the first name that is declared: "search" or "Cell.Move".
func (d Decl) Name() string { return d.Names[0].Name }

// CellNumber returns the Number of the cell that it came from.
func (d Decl) CellNumber() int { return d.cell().Count }

// Declares reports whether the cell declares a name.
func (c Cell) Declares(name string) bool {
	_, found := declarations(c.Decls).find(name)
	return found
}

func (d Decl) declares(name string) bool {
	return slices.ContainsFunc(d.Names, func(r cell.Ref) bool { return r.Name == name && name != "_" })
}

func (d Decl) overlaps(other Decl) bool {
	return slices.ContainsFunc(other.Names, func(r cell.Ref) bool { return d.declares(r.Name) })
}

// same reports whether two declarations differ at most in comments and layout.
func (d Decl) same(other Decl) bool { return slices.Equal(d.tokens, other.tokens) }

// keptCommands change what Go code sees. The others start programs, fetch modules, or only print.
var keptCommands = strings.Fields("%% %main %args %exec %timeit %rm %remove %reset %cd %env %%writefile")

var scoreCall = regexp.MustCompile(`\b(check|lesson) \. Score \(`)

// ReadCode returns a notebook's code cells, with nothing left out but shell commands.
func ReadCode(n *notebook.Notebook) (cells []Cell) {
	for i, c := range n.Cells {
		if c.Type == "code" {
			read := readCell(i+1, withoutCommands(string(c.Source)))
			read.teachers = c.Tagged("teacher")
			cells = append(cells, read)
		}
	}
	return cells
}

// withoutCommands empties the lines of the commands that marking leaves out.
func withoutCommands(text string) string {
	lines := strings.Split(text, "\n")
	for _, command := range cell.New(0, text).Commands {
		if slices.Contains(keptCommands, command.Name) {
			continue
		}
		if strings.HasPrefix(command.Name, "%%") {
			return "" // the rest of the cell is its input
		}
		for i, goesOn := command.Line-1, true; goesOn && i < len(lines); i++ {
			goesOn = strings.HasSuffix(strings.TrimSpace(lines[i]), `\`)
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}

func readCell(number int, text string) Cell {
	c := Cell{Number: number, Text: text, parsed: cell.New(number, text)}
	var err error
	c.code, err = c.parsed.Parse()
	c.syntaxOK = err == nil
	for _, imp := range c.code.Imports {
		c.Imports = append(c.Imports, fmt.Sprintf("import %s %q", imp.Alias, imp.Path))
	}
	for _, d := range c.code.Decls {
		if len(d.Names) > 0 {
			source := sourceOf(d, nil)
			c.Decls = append(c.Decls, Decl{d, source, tokens(source)})
		}
	}
	for _, s := range c.code.Statements {
		for _, name := range s.Defines {
			c.defines = append(c.defines, name.Name)
		}
	}
	c.Scores = scoreCall.MatchString(strings.Join(c.actions(), " "))
	return c
}

// actions returns the tokens of a cell's statements, and of the lines after its %%.
func (c Cell) actions() []string {
	layers := c.parsed.Layers()
	return tokens(layers.Statements + "\n" + layers.Main)
}

// actionRefs returns the outer names that those use.
func (c Cell) actionRefs() (refs []cell.Ref) {
	for _, s := range c.code.Statements {
		refs = append(refs, s.Refs...)
	}
	if c.code.Main != nil {
		refs = append(refs, c.code.Main.Refs...)
	}
	return refs
}

// tokens leaves out comments, and the marks that depend on where lines break.
func tokens(source string) (all []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	for {
		switch _, kind, text := s.Scan(); {
		case kind == token.EOF:
			return all
		case kind == token.SEMICOLON || kind == token.COMMA:
		case kind.IsLiteral():
			all = append(all, text)
		default:
			all = append(all, kind.String())
		}
	}
}

// Packages returns the paths that cells import, and the names that may be packages which the kernel imports for them.
func Packages(cells []Cell) (pathsAndNames []string) {
	for _, c := range cells {
		pathsAndNames = append(pathsAndNames, c.parsed.Qualifiers()...)
		for _, imp := range c.code.Imports {
			pathsAndNames = append(pathsAndNames, imp.Path)
		}
	}
	slices.Sort(pathsAndNames)
	return slices.Compact(pathsAndNames)
}

// Merge returns one cell that leaves what a series of plain cells leaves, if they all compile, and then runs body.
func Merge(cells []Cell, body string) string {
	var lines []string
	for _, c := range cells {
		lines = append(lines, c.Imports...)
	}
	for _, d := range latest(cells) {
		lines = append(lines, d.Source)
	}
	return strings.Join(append(lines, "%%", body), "\n")
}

// Only returns a plain cell with some declarations, and the imports of another.
func (c Cell) Only(decls ...Decl) Cell {
	only := Cell{Number: c.Number, Imports: c.Imports, Decls: decls, Plain: true}
	only.Text = Merge([]Cell{only}, "")
	return only
}

// declarations are those that hold at some point of a notebook.
type declarations []Decl

func latest(cells []Cell) (all declarations) {
	for _, c := range cells {
		for _, d := range c.Decls {
			all = append(slices.DeleteFunc(all, d.overlaps), d)
		}
	}
	return all
}

func (all declarations) find(name string) (Decl, bool) {
	if i := slices.IndexFunc(all, func(d Decl) bool { return d.declares(name) }); i >= 0 {
		return all[i], true
	}
	return Decl{}, false
}

// usedBy returns some of the declarations, and all that they may use.
func (all declarations) usedBy(isRoot func(Decl) bool) declarations {
	var words []string
	for _, d := range all {
		if isRoot(d) {
			words = append(words, d.tokens...)
		}
	}
	return all.mentioned(words, nil)
}

// mentioned returns the declarations whose names stand among some words, or in those declarations in turn.
// It does not look inside those at which it is told to stop. A method counts wherever its own name stands.
func (all declarations) mentioned(words []string, stop func(Decl) bool) (found declarations) {
	seen := map[string]bool{}
	taken := make([]bool, len(all))
	for len(words) > 0 {
		for _, word := range words {
			seen[word] = true
		}
		words = nil
		for i, d := range all {
			isSeen := func(r cell.Ref) bool { return seen[strings.TrimPrefix(r.Name, d.Receiver+".")] }
			isMentioned := slices.ContainsFunc(d.Names, isSeen) && (d.Receiver == "" || seen[d.Receiver])
			if taken[i] || !isMentioned {
				continue
			}
			taken[i], found = true, append(found, d)
			if stop == nil || !stop(d) {
				words = append(words, d.tokens...)
			}
		}
	}
	return found
}
