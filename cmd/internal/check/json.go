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
	Directions    bitboard.Line `json:"directions"`
	Text          string        `json:"text"`
}

// Describe fills in a failure.
func (s *Summary) Describe(f Finding) (err error) {
	s.Verdict, s.Board, s.RightAnswer, s.Directions = string(f.Smallest.Fault), f.Smallest.Grid, &f.Smallest.Want, f.Directions
	if f.Other != nil && !f.isSlow() {
		s.Verdict = "unsteady"
	}
	if f.Smallest.isNumber() {
		s.ProgramAnswer = &f.Smallest.Answer
	}
	if f.Mistake != nil {
		s.Mistake = &f.Mistake.Name
	}
	s.Moves, err = f.Smallest.winningMoves(s.Depth)
	return err
}
