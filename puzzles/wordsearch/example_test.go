package wordsearch_test

import (
	"fmt"

	"puzzlebook/puzzles/wordsearch"
)

func ExampleNewBoard() {
	fmt.Println(wordsearch.NewBoard(63).Text())
	// Output: rwvqzwqfit/upnpqhimww/kbvtdqlkaa/pmsdbztrnh/fjeyejripg/snladmvmch/zpirdcouhi/zpotarugxj/vsvtpnktzc/tujoowdvzm
}
