package boardtext

import (
	"fmt"

	"github.com/max2048/max2048/cmd/internal/words"
)

// An Error says which line cannot be read, and why.
type Error struct {
	Line  int
	Cause words.Message
}

// Error gives "LINE: cause", in English.
func (e *Error) Error() string { return fmt.Sprintf("%d: %s", e.Line, e.Cause.In(words.English)) }

func errorAt(line int, kind words.Phrase, args ...any) error { return &Error{line, kind.With(args...)} }

func cellCount(count int) words.Message { return words.Count(count, "cell", "개") }
func rowCount(count int) words.Message  { return words.Count(count, "row", "개") }

// What can be wrong with the text as a whole.
var (
	unreadable = words.Phrase{En: "%v", Ko: "입력을 읽을 수 없습니다: %v"}
	notText    = words.Phrase{
		En: "this is not text: it holds a control character; save it as UTF-8",
		Ko: "제어 문자가 들어 있어 텍스트로 읽을 수 없습니다. UTF-8로 저장해 주세요",
	}
	longLine = words.Phrase{
		En: "the line is longer than 16 MiB; write each board on a line of its own",
		Ko: "줄이 16 MiB보다 깁니다. 보드마다 줄을 바꿔 주세요",
	}
	longComments = words.Phrase{
		En: "there is no board outside comments, and they are longer than 16 MiB; take their marks off",
		Ko: "주석 밖에 보드가 없고, 주석이 16 MiB보다 깁니다. 주석 기호를 지워 주세요",
	}
	openComment = words.Phrase{
		En: "the input ends inside a comment; close it with */",
		Ko: "주석이 닫히지 않은 채 입력이 끝납니다. */로 닫아 주세요",
	}
	noBoard = words.Phrase{
		En: "there is no board; write N, and then N rows of N tiles",
		Ko: "보드가 없습니다. N을 쓰고, 그 아래에 블록 N개씩 N줄을 써 주세요",
	}
	// OtherDepth speaks of the command line, so the page words it anew.
	OtherDepth = words.Phrase{
		En: "this object names depth %.24s, but the depth comes from --depth, and is %d; take the field out, or give that depth",
		Ko: "이 객체의 depth는 %.24s인데, --depth는 %d입니다. 그 필드를 지우거나 --depth를 맞춰 주세요",
	}
	// MovesToPlay does so too.
	MovesToPlay = words.Phrase{
		En: "this object has moves to play, but only max2048 query makes them; use query, or take the field out",
		Ko: "이 객체의 play는 max2048 query만 처리합니다. query를 쓰거나 그 필드를 지워 주세요",
	}
	tooFewBoards = words.Phrase{
		En: "this line announces %d boards, but the input ends after %d; correct it, or take it out",
		Ko: "이 줄에는 보드가 %d개라고 되어 있는데, 입력에는 %d개뿐입니다. 고치거나 지워 주세요",
	}
	tooManyBoards = words.Phrase{
		En: "there is more, but line %d announces only %s; correct it, or take it out",
		Ko: "%d번째 줄에는 보드가 %s라고 되어 있는데, 보드가 더 있습니다. 고치거나 지워 주세요",
	}
)

// What can be wrong with a list.
var (
	openList = words.Phrase{
		En: "this list is never closed; add its last brackets",
		Ko: "이 리스트가 닫히지 않았습니다. 닫는 괄호를 써 주세요",
	}
	spoiltList = words.Phrase{
		En: "%.24q does not fit a list of rows; write only numbers, with 0 for an empty cell, and close every bracket",
		Ko: "%.24q 부분은 행의 리스트에 맞지 않습니다. 숫자만 쓰고, 빈 칸은 0으로 쓰고, 괄호를 모두 닫아 주세요",
	}
	longList = words.Phrase{
		En: "this list has over 20 rows, but N is at most 20; close each board's list",
		Ko: "이 리스트는 행이 20개를 넘지만, N은 20까지입니다. 보드마다 리스트를 닫아 주세요",
	}
	listOrComments = words.Phrase{
		En: "this list could be a board, or code beside the boards in the comments; take it out, or give the boards alone",
		Ko: "이 리스트는 보드일 수도, 주석 속 보드 옆의 코드일 수도 있습니다. 리스트를 지우거나 보드만 넣어 주세요",
	}
	loneInBrackets = words.Phrase{
		En: "one number in brackets is no board; a 1×1 board is written as [[2]]",
		Ko: "괄호 안의 수 하나는 보드가 아닙니다. 1×1 보드는 [[2]]처럼 써 주세요",
	}
)

// What can be wrong with the rows of a board.
var (
	notATile = words.Phrase{
		En: "column %d: %.24s is not a tile; tiles are powers of two up to %d, and 0 is empty",
		Ko: "%d번째 열의 %.24s은(는) 블록이 아닙니다. 블록은 %d까지의 2의 거듭제곱이고, 빈 칸은 0입니다",
	}
	badN = words.Phrase{
		En: "N is %.24s, but must be from 1 to 20",
		Ko: "N이 %.24s인데, 1부터 20까지여야 합니다",
	}
	loneNumber = words.Phrase{
		En: `%.24[1]s stands alone, and no board of that size follows: if it is an answer, write "=> %.24[1]s"; if it is N, that is from 1 to 20`,
		Ko: `%.24[1]s 아래에 그 크기의 보드가 없습니다. 정답이라면 "=> %.24[1]s"처럼 쓰고, N이라면 1부터 20까지로 써 주세요`,
	}
	directionAfterN = words.Phrase{
		En: "a direction follows N, as in the puzzle of one move; this one takes only the board",
		Ko: "한 번만 움직이는 문제처럼 N 뒤에 방향이 있습니다. 이 문제는 보드만 받습니다",
	}
	wordInBoard = words.Phrase{
		En: "%.24q is no row of tiles, but the board from line %d has only %d of its %d rows",
		Ko: "%.24[1]q은(는) 블록의 행이 아닌데, %[2]d번째 줄부터의 보드는 %[4]d행 가운데 %[3]d행만 있습니다",
	}
	wrongHeight = words.Phrase{
		En: "the board that starts here has %s, but N is %d; write every row, with only numbers in it",
		Ko: "여기서 시작하는 보드는 행이 %s인데, N은 %d입니다. 모든 행을 숫자로만 써 주세요",
	}
	wrongWidth = words.Phrase{
		En: "row %d has %s, but N is %d",
		Ko: "%d번째 행은 칸이 %s인데, N은 %d입니다",
	}
	longRow = words.Phrase{
		En: "this row has %d cells, but N is at most 20, and it is no N followed by N×N tiles",
		Ko: "이 행은 칸이 %d개입니다. N은 20까지이고, N 뒤에 블록 N×N개를 쓴 줄도 아닙니다",
	}
	rowTooMany = words.Phrase{
		En: "this row is one too many for the board above; a new board needs its N or a blank line first",
		Ko: "위 보드에 비해 행이 하나 많습니다. 새 보드라면 앞에 N이나 빈 줄을 넣어 주세요",
	}
	noSquare = words.Phrase{
		En: "the rows from line %d have %s, so with this one they make no square; write N above each board",
		Ko: "%d번째 줄부터의 행은 칸이 %s라서, 이 행까지 넣으면 정사각형이 아닙니다. 보드마다 위에 N을 써 주세요",
	}
	unevenFields = words.Phrase{
		En: "a field is empty, but the rows from line %[1]d are no sheet of %[2]d×%[2]d; give each the same number of fields, or write 0 for an empty cell",
		Ko: "빈 필드가 있지만, %[1]d번째 줄부터의 행은 %[2]d×%[2]d 표가 아닙니다. 행마다 필드 수를 같게 하거나, 빈 칸을 0으로 써 주세요",
	}
	wordsForCells = words.Phrase{
		En: "these lines look like rows of a board, but %.24q is no tile; write 0 for an empty cell",
		Ko: "이 줄들은 보드의 행처럼 보이지만, %.24q은(는) 블록이 아닙니다. 빈 칸은 0으로 써 주세요",
	}
	wordInSheet = words.Phrase{
		En: "%.24q looks like a row of the sheet, but holds a word; write only tiles, or a blank line between them",
		Ko: "%.24q은(는) 표의 행처럼 보이지만 글자가 들어 있습니다. 블록만 쓰거나, 사이에 빈 줄을 넣어 주세요",
	}
)

// Text that can be read in two ways.
var (
	squareOrLines = words.Phrase{
		En: "this could be one %[1]d×%[1]d board, or %[1]d boards of %[2]s×%[2]s; write N or the number of boards on a line above it",
		Ko: "%[1]d×%[1]d 보드 하나일 수도, %[2]s×%[2]s 보드 %[1]d개일 수도 있습니다. 윗줄에 N이나 보드의 개수를 써 주세요",
	}
	rowOrSmallest = words.Phrase{
		En: "this could be a 1×1 board, or half of a 2×2 board; write N on a line above it",
		Ko: "1×1 보드일 수도, 2×2 보드의 절반일 수도 있습니다. 윗줄에 N을 써 주세요",
	}
	doubtfulSheet = words.Phrase{
		En: "this sheet could be one %[1]d×%[1]d board, or %[2]s; write N above each board, and give it all its rows and columns",
		Ko: "이 표는 %[1]d×%[1]d 보드 하나일 수도, %[2]s일 수도 있습니다. 보드마다 위에 N을 쓰고, 모든 행과 열을 채워 주세요",
	}
	hugeSheet = words.Phrase{
		En: "this sheet has over 20 rows or columns, so it is not one board; write N above each board",
		Ko: "이 표는 행이나 열이 20개를 넘어 보드 하나가 아닙니다. 보드마다 위에 N을 써 주세요",
	}

	// These are the second readings of doubtfulSheet.
	asNumbered      = words.Phrase{En: "a %[1]d×%[1]d board with its rows or columns numbered", Ko: "행이나 열에 번호를 붙인 %[1]d×%[1]d 보드"}
	asWithAnswer    = words.Phrase{En: "a %[1]d×%[1]d board and its answer", Ko: "%[1]d×%[1]d 보드와 그 정답"}
	asUnderN        = words.Phrase{En: "a board under its N, %s, that has the wrong size", Ko: "N(%s)과 크기가 맞지 않는 보드"}
	asSeveralBoards = words.Phrase{En: "several smaller boards", Ko: "더 작은 보드 여러 개"}
	asWrongSize     = words.Phrase{En: "a %[1]d×%[1]d board with cells too many", Ko: "칸이 남는 %[1]d×%[1]d 보드"}
)
