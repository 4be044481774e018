package check

import (
	"strings"
	"time"

	"github.com/max2048/max2048/cmd/internal/check/mistake"
	"github.com/max2048/max2048/cmd/internal/check/source"
	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/solver"
)

// Report says what the program's mistake is, or else what was seen of it. sourceName is the
// name of the program's source file, if that is known.
func (d Diagnosis) Report(w *words.Writer, depth int, sourceName string) {
	switch {
	case d.isSlow():
		w.Line(words.Phrase{
			En: "Your program is slow: run again on this board, it ended after %v, just within the limit.",
			Ko: "프로그램이 느립니다. 이 보드에 다시 실행하니 %v 만에, 제한 시간 안에 겨우 끝났습니다.",
		}, d.Other.Took.Round(time.Millisecond))
	case d.Other != nil:
		w.Line(words.Phrase{
			En: "Your program is unsteady: run again on this board, it gave %s.\n" +
				"Things to look for: memory that is read before it is set, an index out of range, or randomness.",
			Ko: "결과가 실행마다 다릅니다. 이 보드에 다시 실행한 결과: %s\n" +
				"살펴볼 곳: 초기화하지 않은 메모리, 범위를 벗어난 인덱스, 난수.",
		}, d.Other.describe())
	case d.Named != nil:
		d.Named.report(w, d.Smallest, depth)
	case d.Smallest.isWrong():
		d.reportUnnamed(w, depth)
	default:
		adviseOnFault(w, d.Smallest)
	}

	isUnexplained := d.Other == nil && d.Named == nil
	switch {
	case d.Finding != nil:
		w.Paragraph()
		d.Finding.Describe(w)
	case isUnexplained && d.Smallest.isWrong() && !d.CutShort:
		w.Paragraph()
		askForBoards(w, d.Printing, sourceName)
	}
}

func adviseOnFault(w *words.Writer, r Run) {
	switch {
	case r.Fault == NotANumber || r.Fault == Flood:
		w.Line(words.Phrase{
			En: "The answer must stand alone: if there are debugging lines, send those to standard error.",
			Ko: "표준 출력에는 답만 있어야 합니다. 디버깅 출력은 표준 오류로 보내 주세요.",
		})
	case r.wasStillPrinting():
		w.Line(words.Phrase{
			En: "It had written %d KiB to standard error by then, and no smaller board showed a fault.\n" +
				"To check boards of this size, take the printing out.",
			Ko: "그때까지 표준 오류에 %d KiB를 출력했고, 더 작은 보드에서는 틀린 곳이 나오지 않았습니다.\n" +
				"이 크기의 보드를 검사하려면 디버깅 출력을 지워 주세요.",
		}, r.StderrBytes>>10)
	case r.isMemoryFault() && !r.Unread:
		w.Line(words.Phrase{
			En: "Things to look for: a recursion that does not return at the last level, or an index out of range.",
			Ko: "살펴볼 곳: 마지막 단계에서 반환하지 않는 재귀, 범위를 벗어난 인덱스.",
		})
	}
}

func (d Diagnosis) reportUnnamed(w *words.Writer, depth int) {
	if d.CutShort {
		w.Line(words.Phrase{En: "The search for the mistake was interrupted.", Ko: "실수를 찾는 도중에 중단되었습니다."})
	} else {
		w.Line(words.Phrase{En: "No known mistake fits your program's answers.", Ko: "알려진 실수 가운데 프로그램의 답과 맞는 것이 없습니다."})
		if mistake.LargestSize(depth) < solver.MaxSize {
			w.Line(words.Phrase{
				En: "At this depth, only those that small boards show can be named.",
				Ko: "이 이동 횟수에서는 작은 보드에 드러나는 실수만 알아낼 수 있습니다.",
			})
		}
	}
	sentences := d.Facts
	if d.AnswerIsNeverMade {
		sentences = append([]words.Message{neverMade.With(d.Smallest.Answer)}, sentences...)
	}
	for _, sentence := range sentences {
		w.WriteString("- " + sentence.In(w.Language) + "\n")
	}
}

var neverMade = words.Phrase{
	En: "No number of moves makes %d on the board above, so the depth is not the cause.",
	Ko: "위 보드에서는 몇 번을 움직여도 %d이(가) 나오지 않으므로, 이동 횟수는 원인이 아닙니다.",
}

func (m *NamedMistake) report(w *words.Writer, smallest Run, depth int) {
	var where words.Text = words.Phrase{}
	if len(m.Directions) > 0 {
		moves := words.Moves(m.Directions...)
		moves.En = strings.ReplaceAll(moves.En, ", ", " or ")
		where = words.Phrase{En: ", when it moves %s", Ko: " (방향: %s)"}.With(moves)
	}
	w.Line(words.Phrase{
		En: "Your program behaves like %s%s: %s.",
		Ko: "프로그램이 %s 실수%s와 똑같이 동작합니다: %s.",
	}, m.Name, where, m.What)

	boards := words.Phrase{En: "boards", Ko: "보드"}
	if m.OnlySmall {
		boards = words.Phrase{En: "small boards", Ko: "작은 보드"}
	}
	w.Line(words.Phrase{
		En: "That gives its result on all %[1]d %[2]s tried, %[3]d of them wrong.",
		Ko: "시도한 %[2]s %[1]d개에서 결과가 모두 같고, 그 가운데 %[3]d개가 틀린 답입니다.",
	}, m.Boards, boards, m.Wrong)
	if m.HasPatch {
		w.Line(words.Phrase{
			En: "Boards of N = 1 are not counted: your program is right on those, as if it treats them apart.",
			Ko: "N = 1인 보드는 세지 않았습니다. 따로 처리한 듯, 그 보드에서는 답이 맞습니다.",
		})
	}
	w.Paragraph()
	if m.Model != nil {
		m.Model.Show(w, smallest.Grid, smallest.Want)
		w.Paragraph()
	}
	w.Line(m.LookFor)
	if m.Model != nil && m.Model.Depth != depth && m.Model.Depth <= sharp.MaxDepth {
		w.Line(words.Phrase{
			En: "Those answers are right for %[1]d moves. If that is what you meant, try --depth %[1]d.",
			Ko: "%[1]d번 이동이라면 맞는 답입니다. 그것이 의도였다면 --depth %[1]d을(를) 붙여 보세요.",
		}, m.Model.Depth)
	}
}

var whyNoFinding = map[Printing]words.Phrase{
	UnreadableBoards: {
		En: "What your program writes to standard error could not be read as boards.",
		Ko: "프로그램이 표준 오류에 출력한 내용을 보드로 읽을 수 없었습니다.",
	},
	CutOffBoards: {
		En: "Not all that your program writes to standard error could be read, and the part that was shows no wrong board.",
		Ko: "프로그램이 표준 오류에 출력한 내용을 끝까지 읽지 못했고, 읽은 부분에는 틀린 보드가 없습니다.",
	},
	TooFewBoards: {
		En: "The boards that your program writes to standard error do not show where it goes wrong.",
		Ko: "프로그램이 표준 오류에 출력한 보드만으로는 어디서 틀리는지 알 수 없습니다.",
	},
}

func askForBoards(w *words.Writer, printing Printing, sourceName string) {
	if printing != NoBoards {
		w.Line(whyNoFinding[printing])
	}
	if printing == CutOffBoards {
		return
	}
	w.Line(words.Phrase{
		En: "To see the step that goes wrong, print the board to standard error after each move, and run check again.",
		Ko: "어느 단계에서 틀리는지 보려면, 이동이 끝날 때마다 보드를 표준 오류에 출력하고 check를 다시 실행하세요.",
	})
	lines := source.PrintingLines(sourceName)
	if len(lines) == 0 {
		w.Line(words.Phrase{
			En: "Print N lines of N numbers, and then a blank line.",
			Ko: "숫자 N개씩 N줄을 출력하고, 빈 줄을 하나 출력하면 됩니다.",
		})
		return
	}
	w.Line(words.Phrase{
		En: "Add this where a move has just ended, with your own names for the board and its size:",
		Ko: "이동이 막 끝난 자리에 다음을 넣고, 보드와 크기의 변수 이름만 바꿔 주세요:",
	})
	w.Paragraph()
	for _, line := range lines {
		w.WriteString("    " + line + "\n")
	}
}
