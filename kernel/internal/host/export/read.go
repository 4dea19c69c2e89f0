package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/commit"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/state"
)

// A book is a notebook that has been read. It holds plain data, since each Resolution has all the declarations before it.
type book struct {
	name          string
	cells         []*section
	imports       []cell.Import
	notes         notes
	everyVariable []*variable
	spelled       map[string]bool // every identifier
}

// A section is a cell, cut into pieces.
type section struct {
	number   int // among the code cells, from 1
	text     string
	prose    string // Markdown, as a comment
	closing  string // comments that no piece follows
	leftOut  string // why its steps are only a comment
	commands []command
	args     []string
	isTest   bool
	kind     resolve.Kind

	decls []*piece
	steps []*piece // what main does, in order: the vars outside statements, the statements, and the body
	again again
}

// A reader follows the notebook as the kernel would.
type reader struct {
	*book
	state  state.State // less what is on the shelf
	shelf  shelf
	live   map[string]*variable
	pieces map[*state.Decl]*piece
	args   []string // for the next program
}

func read(ctx context.Context, load loader, notebook Notebook) (*book, error) {
	r := &reader{
		book:  &book{name: notebook.Name, spelled: map[string]bool{}},
		state: state.State{}.Clone(), shelf: newShelf(), live: map[string]*variable{}, pieces: map[*state.Decl]*piece{},
	}
	number := 0
	for _, from := range notebook.Cells {
		if from.Markdown {
			r.cells = append(r.cells, &section{prose: proseComment(from.Text)})
			continue
		}
		number++
		s := &section{number: number, text: strings.ReplaceAll(from.Text, "\r\n", "\n")}
		r.cells = append(r.cells, s)
		reason := from.LeftOut
		if reason == "" {
			err := r.readCell(ctx, load, s)
			_, lacksPackage := errors.AsType[*build.ImportError](err)
			_, toolFailed := errors.AsType[*build.Failure](err)
			if lacksPackage || toolFailed || ctx.Err() != nil {
				return nil, cmp.Or(ctx.Err(), err)
			}
			reason = r.explain(err)
		}
		if reason != "" {
			s.leftOut = fmt.Sprintf("Cell %d is left out: %s.", number, reason)
		}
	}
	return r.book, nil
}

var (
	errorPlace   = regexp.MustCompile(`^` + generated.FilePattern + `:(\d+):\d+: (syntax error)?`)
	earlierPlace = regexp.MustCompile(`(` + generated.FilePattern + `):\d+(:\d+)?`)
)

// explain puts a cell's first error in words to follow "is left out:".
func (r *reader) explain(err error) string {
	if err == nil {
		return ""
	}
	text, _, _ := strings.Cut(err.Error(), "\n")
	if match := errorPlace.FindStringSubmatch(text); match != nil && match[2] != "" {
		text = "line " + match[1] + " has a " + match[2] + text[len(match[0]):]
	} else if match != nil {
		text = "line " + match[1] + " does not compile: " + text[len(match[0]):]
	}
	return earlierPlace.ReplaceAllStringFunc(text, func(place string) string {
		if c := r.state.Cells()[earlierPlace.FindStringSubmatch(place)[1]]; c != nil {
			return fmt.Sprint("cell ", c.Count)
		}
		return "this cell"
	})
}

// readCell fills in a section. If the kernel would refuse the cell, it changes nothing but the section's commands.
func (r *reader) readCell(ctx context.Context, load loader, s *section) error {
	c := cell.New(s.number, s.text).ExpandTimeit("runtime.KeepAlive", func(body cell.Timed) string {
		const loop = "fmt.Println(testing.Benchmark(func(bench *testing.B) {\nfor bench.Loop() {\n%s%s%s\n}\n}))"
		return fmt.Sprintf(loop, body.Before, body.Statement, body.After)
	})
	exec, err := r.readCommands(s, c)
	if err != nil {
		return err
	}
	if exec != "" {
		c = cell.New(s.number, c.Text+"\n%%\n"+exec+"()")
	}
	if !c.HasGo() && !s.isTest {
		s.attachComments(&cell.Code{Cell: c})
		return nil
	}
	s.args, r.args = r.args, nil
	code, err := c.Parse()
	if err != nil {
		return err
	}
	if s.isTest {
		r.shelf.fetchAll(r.state)
	} else {
		r.shelf.store(r.state)
		r.shelf.fetch(r.state, code)
	}
	resolved, err := resolve.Resolve(ctx, r.state, code, resolve.Options{Test: s.isTest, Load: load})
	if err != nil {
		return err
	}
	if errs := resolved.OwnErrors(); len(errs) > 0 {
		return c.Errorf(errs[0].Offset, "%s", errs[0].Message)
	}
	s.kind, r.imports = resolved.Kind, append(r.imports, code.Imports...)
	r.cut(s, resolved)
	s.attachComments(code)
	r.state, _ = commit.Commit(resolved, commit.Outcome{Values: r.assumedValues(s, resolved)})
	return nil
}

// cut makes the cell's pieces, in the order in which its names come to stand for its variables.
func (r *reader) cut(s *section, resolved *resolve.Resolution) {
	var vars, others []*resolve.Unit
	for _, u := range resolved.Units {
		switch {
		case u.Decl == nil:
		case !u.Own:
			r.noteChangedMeanings(s, u)
		case u.Decl.Kind == token.VAR:
			vars = append(vars, u)
		default:
			others = append(others, u)
		}
	}
	slices.SortStableFunc(vars, func(a, b *resolve.Unit) int { return initRank(resolved, a) - initRank(resolved, b) })
	slices.SortFunc(others, func(a, b *resolve.Unit) int { return a.Decl.Order - b.Decl.Order })
	for _, u := range vars {
		r.pieces[u.Decl] = newPiece(s, resolved, u)
		r.declare(r.pieces[u.Decl])
		s.steps = append(s.steps, r.pieces[u.Decl])
	}
	for _, u := range vars {
		r.bind(r.pieces[u.Decl], resolved, u)
	}
	s.again = r.findAgain(resolved)
	for _, u := range resolved.Steps {
		p := newPiece(s, resolved, u)
		r.bind(p, resolved, u)
		r.declare(p)
		s.steps = append(s.steps, p)
		if p.closes = closedFile(p, u); p.closes != nil {
			p.needsFunc = false
		} else if p.kind == statement && p.needsFunc && mayCloseFile(resolved, u) {
			r.notes.add(s.number, "If a defer in cell %d closes a file, that stays closed, where the notebook keeps it open.", s.number)
		}
	}
	for _, u := range others {
		p := newPiece(s, resolved, u)
		r.bind(p, resolved, u)
		if p.kind == body {
			s.steps = append(s.steps, p)
		} else {
			r.pieces[u.Decl], s.decls = p, append(s.decls, p)
		}
	}
}

// closedFile returns f for the statement defer f.Close(), if the declaration of f opens a file, and so not a pipe.
func closedFile(p *piece, u *resolve.Unit) *variable {
	if p.kind != statement || len(u.Uses) != 1 || len(u.Syntax) == 0 {
		return nil
	}
	deferred, ok := u.Syntax[0].Node().(*ast.DeferStmt)
	v := p.names[u.Uses[0].Offset].variable
	if !ok || v == nil || v.typ != "*os.File" || u.Uses[0].Selector != "Close" {
		return nil
	}
	opens := func(function string) bool { return v.by.uses("os", function) }
	_, isDirect := deferred.Call.Fun.(*ast.SelectorExpr)
	if !isDirect || !slices.ContainsFunc([]string{"Create", "CreateTemp", "Open", "OpenFile"}, opens) {
		return nil
	}
	return v
}

// mayCloseFile reports whether a step has a defer, and can come to the Close of a file or of an io.Closer.
func mayCloseFile(r *resolve.Resolution, step *resolve.Unit) bool {
	if len(slices.Collect(step.Nodes((*ast.DeferStmt)(nil)))) == 0 {
		return false
	}
	for u := range r.Reach(step).Units {
		for c := range u.Nodes((*ast.Ident)(nil)) {
			f, ok := r.Draft.Info.Uses[c.Node().(*ast.Ident)].(*types.Func)
			if ok && (f.FullName() == "(*os.File).Close" || f.FullName() == "(io.Closer).Close") {
				return true
			}
		}
	}
	return false
}

// initRank is a var's place in Go's order of initialisation. Those with no value come first.
func initRank(r *resolve.Resolution, u *resolve.Unit) int {
	spec := u.Syntax[0].Node()
	return slices.IndexFunc(r.Draft.Info.InitOrder, func(i *types.Initializer) bool {
		return spec.Pos() <= i.Rhs.Pos() && i.Rhs.Pos() < spec.End()
	})
}

func (r *reader) declare(p *piece) {
	for _, v := range p.declares {
		if earlier := r.live[v.declared]; earlier != nil {
			earlier.replaced = true
		}
		r.live[v.declared], r.everyVariable = v, append(r.everyVariable, v)
	}
}

// bind gives a piece its names: resolve has said which stand for variables, and the reader knows which variable has each now.
func (r *reader) bind(p *piece, resolved *resolve.Resolution, u *resolve.Unit) {
	for _, use := range slices.Concat(u.Uses, u.Assigns) {
		n := name{Ref: use.Ref}
		switch object := resolved.Draft.ObjectAt(u, use.Offset); {
		case use.IsVariable():
			n.variable = r.live[use.Name]
		case use.Binding == resolve.Package:
			n.pkg = packageName{use.Name, use.Path}
		case use.Binding != resolve.Other || object == nil:
		case object.Pkg() == nil:
			n.builtin = true
		case object.Parent() == object.Pkg().Scope():
			n.pkg = packageName{".", object.Pkg().Path()}
		}
		p.names[use.Offset] = n
	}
	for c := range u.Nodes((*ast.Ident)(nil)) {
		ident := c.Node().(*ast.Ident)
		r.spelled[resolve.Demangle(ident.Name)] = true
		if n := p.names[resolved.Draft.Offset(ident.Pos())]; n.variable != nil {
			n.reads, n.writes = access(c)
			unary, _ := c.Parent().Node().(*ast.UnaryExpr)
			n.holds = unary != nil && unary.Op == token.AND
			for range c.Enclosing((*ast.FuncLit)(nil)) {
				n.late, n.holds = p.kind == varDecl, p.kind == statement
			}
			p.names[n.Offset] = n
			p.inert = p.inert && slices.Contains(p.declares, n.variable) && !n.reads
		}
	}
	if p.kind == varDecl {
		reach := resolved.Reach(u)
		p.reaches, p.prints = r.declarationsOf(reach), !p.inert && prints(reach, u)
	}
}

// noteChangedMeanings tells of a name in an earlier function that has gone from a variable to a declaration, or back.
func (r *reader) noteChangedMeanings(s *section, u *resolve.Unit) {
	p := r.pieces[u.Decl]
	if p == nil || p.kind != declaration {
		return
	}
	for _, use := range u.Uses {
		n := p.names[use.Offset]
		if use.IsVariable() != (n.variable != nil) && use.Binding != resolve.Other && !n.changed {
			const text = "Cell %d declares %s again as another kind of thing. Functions from before it keep the earlier one."
			r.notes.add(s.number, text, s.number, use.Name)
			n.changed = true
			p.names[use.Offset] = n
		}
	}
}

// assumedValues is what the cell's program would report if it used all that it can reach, and kept all that it defines.
func (r *reader) assumedValues(s *section, resolved *resolve.Resolution) manifest.Manifest {
	values := manifest.Manifest{}
	for p := range s.again.used {
		for _, v := range p.declares {
			if saved, exists := resolved.Next.Vars[v.declared]; exists && r.live[v.declared] == v {
				values[v.declared] = manifest.Entry{File: saved.File, Lost: saved.Lost, Used: true}
			}
		}
	}
	for i, d := range resolved.Definitions {
		if d.Storage == resolve.Initialised {
			values[d.Name] = manifest.Entry{File: fmt.Sprint(s.number, d.Name), Definition: i + 1, Intact: true}
		}
	}
	return values
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
