// Package instrument adds calls to a cell's program, so that it records its own run or counts its own work (source instrumentation).
package instrument

// Trace only inserts text, and each line keeps its number in a panic's stack:
//
//	func last(words []string) (_pbResult0 string) {
//		var _pbCall *record.Call; if record.Left() > 0 { _pbCall = record.Enter(0, words); defer _pbCall.Leave(); defer record.Result(…) }
//		if record.Left() > 0 { _pbCall.Step(1, words) }; i := len(words) - 1
//		if record.Left() > 0 { _pbCall.Step(2, words, i) }; return words[record.Index(_pbCall, 0, i)]
//	}
//
// The result is the same because what is added only reads. Variables are passed by value, so none is
// shared or moved by being traced. No function literal is added, no deferred call of the user's gets
// another caller, and an index is wrapped only where that cannot change the order of evaluation.

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/generated"
)

// Recorder is the package that an instrumented program imports.
const Recorder = "puzzlebook/kernel/internal/incell/record"

// The names that are added.
const (
	recorder  = generated.Prefix + "Record"
	call      = generated.Prefix + "Call"
	recording = recorder + ".Left() > 0"
)

// A Map says what the numbers in a recording mean.
type Map struct {
	Sites   []Site
	Indexes []Index
	Tests   []string // the conditions, as Go
	// Grids are the names that are indexed twice somewhere, as in board[row][column].
	Grids map[string]bool
}

// A Site is a place where a step can be recorded.
type Site struct {
	Function  *Function
	Cell      *cell.Cell
	Line      int         // 0 after the last statement of a cell
	Variables []string    // in scope there, in the order in which they are recorded
	Declared  []token.Pos // where each is, which tells two of one name apart

	// Begins and Turns are set before a loop such as for _, word := range words, and at the start of
	// its body. No variable holds the place in the list, but counting the turns gives it.
	Begins, Turns *Pointer
	// SetsFirst is for a line that has a statement before its test, as if n := f(); n > 0 has.
	SetsFirst bool
}

// A Function is one of the notebook's functions or literals, or the statements of a cell.
type Function struct {
	Name     string // "" for a cell's statements
	IsMethod bool   // its first variable is its receiver
	Pointers []Pointer
}

type instrumenter struct {
	Map
	source string
	file   *token.File
	info   *types.Info
	scope  *types.Scope
	cells  map[string]*cell.Cell
	own    []token.Pos
	shared map[types.Object]bool
	edits  []edit.Edit
}

// Trace has a program record the run of the code that it has from the given cells, which its line directives name.
// It leaves alone the declarations that are named aside.
func Trace(source string, cells map[string]*cell.Cell, aside []string, importer types.Importer) (string, *Map, error) {
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, "main.go", source, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Implicits: map[ast.Node]types.Object{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}
	// The compiler has accepted the program. What go/types cannot follow, such as cgo, is only traced in less detail.
	config := types.Config{Importer: importer, FakeImportC: true, Error: func(error) {}}
	checked, _ := config.Check("main", files, []*ast.File{parsed}, info)

	in := &instrumenter{source: source, file: files.File(parsed.Pos()), info: info, scope: checked.Scope(), cells: cells}
	in.Grids = map[string]bool{}
	in.findOwnTokens()
	in.findShared(parsed)
	in.insert(parsed.Name.End(), "; import %s %q", recorder, Recorder)
	for name, declaration := range declarations(parsed) {
		if !slices.Contains(aside, name) {
			in.functionsIn(declaration, nil)
		}
	}
	return edit.Apply(source, 0, len(source), in.edits) + "\nvar _ = " + recorder + ".Left\n", &in.Map, nil
}

// declarations yields each function and each line of variables under its first name. A method's is "Type.Method".
func declarations(file *ast.File) iter.Seq2[string, ast.Node] {
	return func(yield func(string, ast.Node) bool) {
		more := true
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				name := n.Name.Name
				if n.Recv != nil {
					receiver, _, _ := strings.Cut(strings.Trim(types.ExprString(n.Recv.List[0].Type), "(*)"), "[")
					name = receiver + "." + name
				}
				more = more && yield(name, n)
			case *ast.ValueSpec:
				more = more && yield(n.Names[0].Name, n)
			default:
				return true
			}
			return false
		})
	}
}

func (in *instrumenter) insert(at token.Pos, format string, args ...any) {
	in.edits = append(in.edits, edit.Insert(in.file.Offset(at), fmt.Sprintf(format, args...)))
}

// wrap puts text round a node. Outer nodes must be wrapped first.
func (in *instrumenter) wrap(node ast.Node, before, after string) {
	in.edits = append(in.edits, edit.Wrap(in.file.Offset(node.Pos()), in.file.Offset(node.End()), before, after)...)
}

func (in *instrumenter) text(node ast.Node) string {
	return in.source[in.file.Offset(node.Pos()):in.file.Offset(node.End())]
}
