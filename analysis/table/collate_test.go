package table

import (
	"fmt"
	"strings"
	"testing"
)

func TestTextSortsAsInADictionary(t *testing.T) {
	names := New("name")
	for _, name := range strings.Fields("Zoe ωμέγα Émile emile Ñu adam Emma άλφα Emile Øre") {
		names.Add(name)
	}
	const want = "[[adam] [emile] [Emile] [Émile] [Emma] [Ñu] [Øre] [Zoe] [άλφα] [ωμέγα]]"
	if got := fmt.Sprint(names.SortBy("name").Rows); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
