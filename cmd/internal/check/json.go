package check

import (
	"github.com/max2048/max2048/bitboard"
)

// A Summary is what check --json prints. docs/check.md describes its fields.
type Summary struct {
	Verdict       string        `json:"verdict"`
	Depth         int           `json:"depth"`
	Passed        int           `json:"passed"`
	Board         [][]int       `json:"board"`
	RightAnswer   *int          `json:"right_answer"`
	ProgramAnswer *int64        `json:"program_answer"`
	Moves         bitboard.Line `json:"moves"`
	Mistake       *string       `json:"mistake"`
	Finding       *string       `json:"finding"`
	Directions    bitboard.Line `json:"directions"`
	Text          string        `json:"text"`
}

// Describe fills in a failure.
func (s *Summary) Describe(d Diagnosis) {
	s.Verdict, s.Board, s.RightAnswer = string(d.Smallest.Fault), d.Smallest.Grid, &d.Smallest.Want
	s.Moves = d.Smallest.winningMoves(s.Depth)
	if d.Other != nil && !d.isSlow() {
		s.Verdict = "unsteady"
	}
	if d.Smallest.isNumber() {
		s.ProgramAnswer = &d.Smallest.Answer
	}
	if d.Named != nil {
		s.Mistake, s.Directions = &d.Named.Name, d.Named.Directions
	}
	if d.Finding != nil {
		name := d.Finding.Name()
		s.Finding = &name
	}
}
