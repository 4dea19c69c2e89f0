package build

import (
	"fmt"
	"go/token"
	"go/types"
	"io"

	"golang.org/x/tools/go/gcexportdata"
)

// An importer reads the types of compiled packages. Unlike go/importer, it reads what the
// next release of Go writes too, and the files that `go list -export` names from Go 1.28 on.
type importer struct {
	open  func(path string) (io.ReadCloser, error)
	files *token.FileSet
	read  map[string]*types.Package
}

// NewImporter returns an importer that reads each package once, from the archive that open gives.
func NewImporter(open func(path string) (io.ReadCloser, error)) types.Importer {
	return &importer{open: open, files: token.NewFileSet(), read: map[string]*types.Package{"unsafe": types.Unsafe}}
}

func (i *importer) Import(path string) (*types.Package, error) {
	if pkg := i.read[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	file, err := i.open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := gcexportdata.NewReader(file) //nolint:staticcheck // Go 1.26 and 1.27 write archives, which need it
	if err != nil {
		return nil, fmt.Errorf("read the types of %s: %w", path, err)
	}
	pkg, err := gcexportdata.Read(data, i.files, i.read, path)
	if err != nil { // our go/types cannot hold what is new in a later language, such as generic methods
		return nil, fmt.Errorf("cannot read the types of %s: if Go has been upgraded, restart the kernel: %w", path, err)
	}
	return pkg, nil
}
