package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/words"
)

// impossibleBoard says that the program printed a board that no line of the allowed length makes.
type impossibleBoard struct {
	trace      Trace
	impossible step
	jump       *step // a board, no later than the impossible one, that no one right move explains; or nil
	nearest    move  // the right move that comes nearest to the jump
}

func (impossibleBoard) Name() string { return "impossible-board" }

func (f impossibleBoard) Describe(w *words.Writer) {
	w.Line(words.Phrase{
		En: "impossible-board: no %s make the board that your program printed as number %d.",
		Ko: "impossible-board: 프로그램이 %[2]d번째로 출력한 보드는 %[1]s 이동으로는 만들 수 없습니다.",
	}, words.Phrase{En: "%d moves", Ko: "%d번 이내의"}.With(f.trace.Depth), f.impossible.number)

	if f.jump == nil || f.jump.number != f.impossible.number {
		draw(w, f.impossible.board, marks{})
	}
	switch {
	case f.jump == nil:
		w.Line(words.Phrase{
			En: "Each board up to that one is one right move from an earlier board.\nSo the search makes too many moves, or one move did the work of two.",
			Ko: "그 보드까지는 모두 앞선 보드에서 올바른 이동 한 번으로 나옵니다.\n따라서 이동 횟수가 너무 많거나, 한 번의 이동이 두 번의 일을 했습니다.",
		})
	case f.jump.number != f.impossible.number:
		w.Line(words.Phrase{
			En: "Before that, board %d is the first that takes more than one right move from every earlier board.\n" +
				"So one move did the work of two, or the boards between were not printed.",
			Ko: "그보다 앞서, %d번째 보드는 앞선 어느 보드에서도 올바른 이동 한 번으로는 나오지 않습니다.\n" +
				"한 번의 이동이 두 번의 일을 했거나, 그 사이의 보드가 출력되지 않았습니다.",
		}, f.jump.number)
		f.describeJump(w)
	default:
		f.describeJump(w)
	}
	w.Paragraph()
	w.Line(words.Phrase{
		En: "This takes each printed board to be the board after a whole move.\nA board that is printed in the middle of a move looks wrong too.",
		Ko: "출력된 보드는 모두 이동이 끝난 뒤의 보드라고 보았습니다.\n이동 도중에 출력한 보드도 틀린 것처럼 보입니다.",
	})
}

func (f impossibleBoard) describeJump(w *words.Writer) {
	m := f.nearest
	right := m.before.move(m.direction)
	marked := marksOf(m.direction, right, f.jump.board)

	from := nameOf(m.from)
	if m.isTurned {
		from = words.Phrase{En: "%s, turned or mirrored", Ko: "%s(돌리거나 뒤집은 모습)"}.With(from)
	}
	w.Paragraph()
	w.Line(words.Phrase{En: "The nearest right move starts from %s:", Ko: "가장 비슷한 올바른 이동은 %s에서 시작합니다:"}, from)
	draw(w, m.before, marked)
	var direction words.Text = words.Moves(m.direction)
	if opposite := m.direction ^ 1; m.before.move(opposite).key() == right.key() {
		direction = words.Phrase{En: "%s or %s", Ko: "%s 또는 %s"}.With(direction, words.Moves(opposite))
	}
	w.Line(words.Phrase{En: "The move %s makes:", Ko: "올바르게 움직이면(%s):"}, direction)
	draw(w, right, marked)
	w.Line(words.Phrase{En: "Your program printed, as number %d:", Ko: "프로그램이 %d번째로 출력한 보드:"}, f.jump.number)
	draw(w, f.jump.board, marked)
}

// nameOf names a board by its number, which is 0 for the input.
func nameOf(number int) words.Message {
	if number == 0 {
		return words.Phrase{En: "the input", Ko: "입력 보드"}.With()
	}
	return words.Phrase{En: "its board number %d", Ko: "%d번째로 출력된 보드"}.With(number)
}

// wrongScore says that the program had the right tile, and gave another number.
type wrongScore struct {
	trace Trace
	best  step
}

func (wrongScore) Name() string { return "wrong-score" }

func (f wrongScore) Describe(w *words.Writer) {
	w.Line(words.Phrase{
		En: "wrong-score: right moves can make all %[1]d boards that your program printed.\n" +
			"Their largest tile is %[2]d, the right answer, yet it answered %[3]d. This is %[4]s:",
		Ko: "wrong-score: 프로그램이 출력한 보드 %[1]d개는 모두 올바른 이동으로 만들 수 있습니다.\n" +
			"그 가운데 가장 큰 블록은 정답인 %[2]d인데, 프로그램의 답은 %[3]d입니다. %[4]s:",
	}, len(f.trace.Printed), f.trace.Right, f.trace.Answer, nameOf(f.best.number))
	draw(w, f.best.board, marks{})
}

// boardNeverMade says where the printed boards leave the winning line.
type boardNeverMade struct {
	trace     Trace
	made      int  // the moves of the winning line that lead to last
	last      step // the last board of that line that was printed, or else the input
	direction bitboard.Direction
}

func (boardNeverMade) Name() string { return "board-never-made" }

func (f boardNeverMade) Describe(w *words.Writer) {
	if f.made == 0 {
		w.Line(words.Phrase{
			En: "board-never-made: your program printed no board of the winning line. This is the input:",
			Ko: "board-never-made: 프로그램은 정답 경로의 보드를 하나도 출력하지 않았습니다. 입력 보드:",
		})
	} else {
		w.Line(words.Phrase{
			En: "board-never-made: your program printed the winning line's board after %s, as number %d:",
			Ko: "board-never-made: 프로그램은 정답 경로에서 [%s] 다음의 보드를 %d번째로 출력했습니다:",
		}, words.Moves(f.trace.Winning[:f.made]...), f.last.number)
	}
	next := f.last.board.move(f.direction)
	marked := marksOf(f.direction, f.last.board, next)
	draw(w, f.last.board, marked)
	w.Line(words.Phrase{
		En: "It never printed the board that the move %s makes of that, in any turn or mirror image:",
		Ko: "여기서 한 번 움직인(%s) 보드는, 돌리거나 뒤집은 모습으로도 출력하지 않았습니다:",
	}, words.Moves(f.direction))
	draw(w, next, marked)
	w.Line(words.Phrase{
		En: "If your program prints every board that it makes, it does not try that move there, or the move goes wrong.",
		Ko: "만든 보드를 모두 출력했다면, 프로그램은 그 자리에서 이 이동을 시도하지 않거나 잘못 움직입니다.",
	})
}

// marks are the rows, or the columns, that a drawing points to.
type marks struct{ rows, columns []int }

// marksOf marks where two boards differ: rows for a horizontal move, and columns for a vertical one.
func marksOf(d bitboard.Direction, a, b Board) marks {
	along := rowsAlong(d, differences(a, b))
	if isVertical(d) {
		return marks{columns: along}
	}
	return marks{rows: along}
}

func draw(w *words.Writer, board Board, marked marks) {
	width := 1
	for _, cell := range board.cells() {
		width = max(width, len(fmt.Sprint(cell)))
	}
	for i, row := range board {
		w.WriteString("  " + strings.Trim(fmt.Sprintf("%*d", width, row), "[]"))
		if slices.Contains(marked.rows, i) {
			w.WriteString("  <")
		}
		w.WriteString("\n")
	}
	if len(marked.columns) > 0 {
		pointers := []byte(strings.Repeat(" ", 1+(slices.Max(marked.columns)+1)*(width+1)))
		for _, column := range marked.columns {
			pointers[(column+1)*(width+1)] = '^'
		}
		w.WriteString(string(pointers) + "\n")
	}
}
