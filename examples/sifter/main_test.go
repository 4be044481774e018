package main

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

func TestEveryBoardNeedsFiveMoves(t *testing.T) {
	var out strings.Builder
	if err := sift(&out, 10, rand.New(rand.NewPCG(1, 2))); err != nil {
		t.Fatal(err)
	}
	found := strings.Split(strings.TrimSuffix(out.String(), "\n\n"), "\n\n")
	for _, text := range found {
		lines := strings.Split(strings.ReplaceAll(text, ".", "0"), "\n")
		grid, tile := testboards.Parse(strings.Join(lines[:4], "/")), testboards.Numbers(strings.Fields(lines[4])[0])[0]
		if len(found) != 10 || naive.Solve(grid, 5) != tile || naive.Solve(grid, 4) == tile {
			t.Errorf("one of %d is\n%s", len(found), text)
		}
	}
}
