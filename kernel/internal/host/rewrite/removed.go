package rewrite

import (
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/manifest"
)

// pathUses names the function of package vars that checks a path, by the library's function and its parameter. The first match counts.
var pathUses = []struct {
	check   string
	pattern *regexp.Regexp
}{
	{"", regexp.MustCompile(`^os\.(MkdirAll|RemoveAll|\w*[eE]nv|Expand|New\w+) |^os\.\w+Temp pattern|^\(\*os\.|^(path|io/fs|net/url)\.`)},
	{"Listing", regexp.MustCompile(`^(os|io/ioutil)\.ReadDir `)},
	{"Walking", regexp.MustCompile(`^path/filepath\.Walk|^os\.(DirFS|OpenRoot) `)},
	{"Matching", regexp.MustCompile(`Glob `)},
	{"Reading", regexp.MustCompile(`^os\.\w+Temp |^path/filepath\.EvalSymlinks `)},
	{"", regexp.MustCompile(`^path/filepath\.`)},
	{"Writing", regexp.MustCompile(`^os\.(Create|Mkdir|Remove|Symlink) |^os\.\w+ new|\.(Save|Write)\w* (?i:\w*(path|file|name|dir))$`)},
	{"Reading", regexp.MustCompile(`^(os|os/exec)\.|^[^(]*\.(Open|Read|Load)\w* (name|dataSourceName)$`)},
	{"Reading", regexp.MustCompile(` (?i:\w*(path|file|filename|dir)s?)$`)},
}

// paths checks the paths that libraries are given, once an earlier cell's defer has removed one.
func (f file) paths() (edits []edit.Edit) {
	isRemoved := func(name string) bool { return strings.HasPrefix(name, manifest.RemovedPrefix) }
	if !slices.ContainsFunc(slices.Collect(maps.Keys(f.Next.Vars)), isRemoved) {
		return nil
	}
	info := f.Draft.Info
	for c := range f.Draft.Root.Preorder((*ast.CallExpr)(nil)) {
		call := c.Node().(*ast.CallExpr)
		for i, argument := range call.Args {
			switch t, check := info.TypeOf(argument), f.checkFor(call, i); {
			case t == nil:
			case t == types.Typ[types.String] && check != "":
				edits = append(edits, f.wrap(argument, varsPackage, check+"(")...)
			case t.String() == "[]string" && check != "" || f.callsLibrary(call) && f.holdsPath(t, manifest.PathDepth):
				edits = append(edits, f.wrap(argument, varsPackage, "Holding(")...)
			}
		}
		selector, _ := call.Fun.(*ast.SelectorExpr)
		s := info.Selections[selector]
		usesReceiver := s != nil && s.Kind() == types.MethodVal && !manifest.Closes(selector.Sel.Name)
		if usesReceiver && f.callsLibrary(call) && f.holdsPath(s.Recv(), manifest.PathDepth) {
			opening := "Holding("
			if _, isStruct := s.Recv().Underlying().(*types.Struct); isStruct && info.Types[selector.X].Addressable() {
				opening += "&"
			}
			edits = append(edits, f.wrap(selector.X, varsPackage, opening)...)
		}
	}
	return edits
}

// callsLibrary leaves out the functions that only show a value.
func (f file) callsLibrary(call *ast.CallExpr) bool {
	callee, ok := typeutil.Callee(f.Draft.Info, call).(*types.Func)
	return ok && callee.Pkg() != nil && callee.Pkg() != f.Draft.Pkg && !isOurs(callee.Pkg().Path()) &&
		!slices.Contains([]string{"fmt", "log"}, callee.Pkg().Path()) && callee.Name() != "String"
}

var (
	fileSystems = regexp.MustCompile(`^(io/fs\.\w*FS|net/http\.(Dir|FileSystem|Handler))$`)
	otherPaths  = regexp.MustCompile(`^(net/\w+\.|os\.File$|.*Error$)`) // of a URL, or of what is open or over
)

// holdsPath reports whether a library's type is a file system, or has a field that is called a path.
func (f file) holdsPath(t types.Type, depth int) bool {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		return depth > 0 && f.holdsPath(pointer.Elem(), depth-1)
	}
	named, isNamed := t.(*types.Named)
	fields, isStruct := t.Underlying().(*types.Struct)
	if !isNamed || !isStruct || named.Obj().Pkg() == f.Draft.Pkg || otherPaths.MatchString(t.String()) {
		return fileSystems.MatchString(t.String())
	}
	return slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
		isText := strings.TrimPrefix(field.Type().Underlying().String(), "[]") == "string"
		return isText && manifest.NamesPath(field.Name()) || f.holdsPath(field.Type(), depth)
	})
}

func (f file) checkFor(call *ast.CallExpr, argument int) string {
	if t := f.Draft.Info.Types[call.Fun]; t.IsType() && t.Type.String() == "net/http.Dir" {
		return "Walking"
	}
	callee := typeutil.StaticCallee(f.Draft.Info, call)
	if _, isNamed := typeutil.Callee(f.Draft.Info, call).(*types.Func); !isNamed && mayFail(f.Draft.Info.TypeOf(call.Fun)) {
		return "Reading" // the function value may be os.ReadFile
	}
	if callee == nil || callee.Pkg() == f.Draft.Pkg || callee.Signature().Params().Len() == 0 {
		return ""
	}
	if callee.FullName() == "os.OpenFile" && len(call.Args) > 1 {
		if value := f.Draft.Info.Types[call.Args[1]].Value; value != nil {
			if flags, _ := constant.Int64Val(constant.ToInt(value)); int(flags)&os.O_CREATE != 0 && int(flags)&(os.O_TRUNC|os.O_EXCL) != 0 {
				return "Writing"
			}
		}
	}
	parameters := callee.Signature().Params()
	subject := callee.FullName() + " " + parameters.At(min(argument, parameters.Len()-1)).Name()
	for _, use := range pathUses {
		if use.pattern.MatchString(subject) {
			return use.check
		}
	}
	return ""
}

func mayFail(function types.Type) bool {
	f, ok := function.(*types.Signature)
	return ok && f.Results().Len() > 0 && types.Identical(f.Results().At(f.Results().Len()-1).Type(), errorType)
}
