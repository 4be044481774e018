package page

import (
	"errors"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/words"
)

// A Problem is an error in each of the page's languages.
type Problem struct {
	English string `json:"en"`
	Korean  string `json:"ko"`
}

// ProblemOf words an error. Every error that a person can cause has a kind and arguments.
func ProblemOf(err error) *Problem {
	message := words.Phrase{En: "%v", Ko: "%v"}.With(err)
	errors.As(err, &message)
	return &Problem{message.In(words.English), message.In(words.Korean)}
}

// ownWording replaces the reader's errors that speak of the command line.
var ownWording = map[words.Phrase]words.Phrase{
	boardtext.OtherDepth: {
		En: "this object names depth %.24s, but Moves is %d; take the field out, or set Moves to that depth",
		Ko: "이 객체에 적힌 깊이는 %.24s인데, 이동 횟수는 %d입니다. 그 필드를 지우거나 이동 횟수를 맞춰 주세요",
	},
	boardtext.MovesToPlay: {
		En: "this object has moves to play, which the page does not make; take the field out, and type them in My line",
		Ko: "이 객체에는 먼저 둘 이동이 적혀 있습니다. 그 필드를 지우고, 이동은 내 경로에 입력해 주세요",
	},
}

// causeOf returns why the reader has refused a text, and on which line.
func causeOf(err error) (cause words.Message, line int) {
	var refusal *boardtext.Error
	errors.As(err, &refusal) // The reader has no other errors.
	cause = refusal.Cause
	if own, exists := ownWording[cause.Kind]; exists {
		cause.Kind = own
	}
	return cause, refusal.Line
}

// badMove words an error of bitboard.ParseLine.
func badMove(err error) error {
	var noMove interface{ Place() (int, rune) }
	if !errors.As(err, &noMove) {
		return err
	}
	position, character := noMove.Place()
	kind := words.Phrase{
		En: "character %d: %q is no move; write L, R, U and D, or left, right, up and down",
		Ko: "%d번째 글자 %q은(는) 이동이 아닙니다. 상, 하, 좌, 우 또는 위, 아래, 왼쪽, 오른쪽으로 써 주세요",
	}
	if isArrow := '←' <= character && character <= '↓'; isArrow {
		kind = words.Phrase{
			En: "character %d: %q stands among words; write all moves as words, or all as arrows",
			Ko: "%d번째 글자 %q이(가) 낱말 사이에 있습니다. 모두 낱말로 쓰거나, 모두 화살표로 써 주세요",
		}
	}
	return kind.With(position, character)
}
