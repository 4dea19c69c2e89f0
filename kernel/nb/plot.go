package nb

import (
	"bytes"
	"fmt"
	"io"
	"reflect"

	"puzzlebook/internal/protocol/pipe"
)

// isPlot goes by the type's name, as importing gonum/plot would slow the link of every cell that shows something.
func isPlot(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer && v.Type().Elem().PkgPath() == "gonum.org/v1/plot" && v.Type().Elem().Name() == "Plot"
}

// plotBundle draws a *plot.Plot, 6 inches by 4.
func plotBundle(plot reflect.Value) (pipe.Bundle, error) {
	const inch = 72.0
	writerTo := plot.MethodByName("WriterTo")
	length := func(points float64) reflect.Value { return reflect.ValueOf(points).Convert(writerTo.Type().In(0)) }
	results := writerTo.Call([]reflect.Value{length(6 * inch), length(4 * inch), reflect.ValueOf("png")})
	if err, failed := results[1].Interface().(error); failed {
		return nil, err
	}
	var picture bytes.Buffer
	if _, err := results[0].Interface().(io.WriterTo).WriteTo(&picture); err != nil {
		return nil, err
	}
	title := plot.Elem().FieldByName("Title").FieldByName("Text").String()
	return pipe.Bundle{mimePNG: picture.Bytes(), mimeText: fmt.Sprintf("plot %q", title)}, nil
}
