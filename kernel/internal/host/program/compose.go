package program

import (
	"context"
	"errors"
	"go/token"
	"go/types"
	"slices"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/globals"
)

// Options say how to make a cell's program.
type Options struct {
	Exec string // the function to call as the program, for %exec
	Test bool   // the program is built for its tests
	// Load compiles packages, and gives their types.
	Load func(ctx context.Context, paths []string) (types.Importer, error)
	// Globals gives the reader of the packages that are loaded.
	Globals func() *globals.Reader
}

type cellKind int

const (
	declarationCell cellKind = iota // it has nothing to run but its initialisers
	statementCell
	gonbCell // it has %%, main, %exec or %test, and no statement
)

// A Program is one Go file. Line directives in it name the cells by their File.
type Program struct {
	Source  string
	Imports []string
	// UsesValues says that it needs the manifest of kept values, and may leave one.
	UsesValues bool

	before, next  State
	kind          cellKind
	notes         []string
	definitions   []definition
	literals      map[string]*literal // that can be asked what they have captured
	initialised   [][]string          // the variables of each init function
	repeatable    []*decl             // the cell's own init functions that have none, and so may run in every cell
	repeatsInit   bool                // it runs an earlier one again, to set a package up
	assignedTo    set                 // the names in the settings of all that it runs
	sources       []string
	touchesValues bool // the cell's own statements do
}

type composer struct {
	Program
	ctx     context.Context
	options Options
	cell    *cell.Cell
	code    *cell.Code
	added   []*decl

	lessons
	plan
	annotations
	imports  []cell.Import
	packages map[string]cell.Import // those that the notebook's own names hide
	loaded   map[string]*types.Package
	guessed  map[string]string
}

// Compose makes the program of a cell. Errors in the code are in the compiler's form.
func (s State) Compose(ctx context.Context, from *cell.Cell, code *cell.Code, options Options) (*Program, error) {
	c := s.newComposer(ctx, from, code, options)
	if len(code.Statements) > 0 {
		c.kind = statementCell
	} else if code.Main != nil || c.next.decls["main"] != nil || options.Exec != "" || options.Test {
		c.kind = gonbCell
	}
	if err := errors.Join(c.refuseTwoPrograms(), c.checkMainCall()); err != nil {
		return nil, err
	}
	err := errNeedsHoisting
	if !c.needsHoisting() {
		err = c.compose()
	}
	if errors.Is(err, errNeedsHoisting) {
		c = s.newComposer(ctx, from, hoist(code), options)
		c.kind = statementCell
		err = c.compose()
	}
	if err != nil {
		return nil, err
	}
	return &c.Program, nil
}

func (s State) newComposer(ctx context.Context, from *cell.Cell, code *cell.Code, options Options) *composer {
	c := &composer{
		ctx: ctx, options: options, cell: from, code: code, lessons: newLessons(),
		loaded: map[string]*types.Package{}, guessed: map[string]string{},
	}
	c.before = s
	c.next, c.added = s.with(code)
	c.next.loseRedefined()
	return c
}

func (c *composer) compose() error {
	c.next.hasStatements = c.next.hasStatements || c.kind == statementCell
	p, err := c.learn()
	if err != nil {
		return err
	}
	if err := c.refuseUnusable(p); err != nil {
		return err
	}
	if err := c.findDefinitions(p); err != nil {
		return err
	}
	c.annotate(p)
	if err := c.generate(); err != nil {
		return err
	}
	c.remember(p)
	return nil
}

func (c *composer) refuseTwoPrograms() error {
	main, body := c.next.decls["main"], c.code.Main
	if len(c.code.Statements) > 0 {
		body = &c.code.Statements[0].Fragment
		if c.options.Test {
			return c.cell.Errorf(body.Start, "a %%test cell cannot have statements outside functions")
		}
	}
	switch {
	case main != nil && (body != nil || c.options.Exec != ""):
		return c.cell.Errorf(main.Names[0].Offset, "a cell with func main cannot also have %%%%, %%exec or statements outside functions")
	case body != nil && c.options.Exec != "":
		return c.cell.Errorf(body.Start, "a cell with %%exec cannot also have %%%% or statements outside functions")
	}
	return nil
}

// checkMainCall lets main() follow func main, in its cell or alone in the next. Either way main runs once.
func (c *composer) checkMainCall() error {
	switch {
	case c.code.MainCall == nil || c.next.decls["main"] != nil:
	case c.before.hadMain && c.kind == declarationCell:
		c.notes = append(c.notes, "main has run already, with the cell that declares it.")
	default:
		return c.cell.Errorf(c.code.MainCall.Start, "main runs with the cell that declares it, and is not remembered: run that cell again")
	}
	return nil
}

// errNeedsHoisting says that the vars which open a cell of statements work only as declarations.
var errNeedsHoisting = errors.New("the cell's first variables must be declared outside its statements")

// leadingVariables returns the cell's statements up to the first that is not a var.
func leadingVariables(code *cell.Code) []cell.Statement {
	first := slices.IndexFunc(code.Statements, func(s cell.Statement) bool { return !s.Var })
	if first < 0 {
		return nil
	}
	return code.Statements[:first]
}

// needsHoisting reports whether the cell is written as a package is: an init function,
// or one of the first vars, uses a var that comes after it and that nothing else has declared.
func (c *composer) needsHoisting() bool {
	leading := leadingVariables(c.code)
	mentioned := set{}
	var mention func(refs []cell.Ref)
	mention = func(refs []cell.Ref) {
		for _, ref := range refs {
			seen := mentioned[ref.Name]
			mentioned.add(ref.Name)
			if d := c.next.decls[ref.Name]; !seen && d != nil {
				mention(d.Parts[0].Refs)
			}
		}
	}
	if len(leading) > 0 && slices.ContainsFunc(c.added, (*decl).isInit) {
		return true
	}
	for _, s := range leading {
		for _, name := range s.Defines {
			v, exists := c.next.variables[name.Name]
			if mentioned[name.Name] && c.next.decls[name.Name] == nil && (!exists || v.origin.is(originOf(s.Fragment))) {
				return true
			}
		}
		mention(slices.DeleteFunc(slices.Clone(s.Refs), func(ref cell.Ref) bool { return ref.MaybeField || isPackageUse(ref) }))
	}
	return false
}

func isPackageUse(ref cell.Ref) bool {
	return token.IsExported(ref.Selector) && knownPackages()[ref.Name] != nil
}

// hoist makes declarations of the vars that open a cell. They still run once, before its other statements.
func hoist(code *cell.Code) *cell.Code {
	hoisted := *code
	hoisted.Statements = code.Statements[len(leadingVariables(code)):]
	hoisted.Decls = slices.Clone(code.Decls)
	for i, d := range code.Decls {
		if d.InPlace && d.Parts[0].Start < hoisted.Statements[0].Start {
			hoisted.Decls[i] = new(*d)
			hoisted.Decls[i].InPlace = false
		}
	}
	return &hoisted
}
