package check

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/solver"
)

var faultsInKorean = map[Fault]string{
	WrongAnswer: "틀린 답", Crash: "비정상 종료", TimeOut: "시간 초과",
	NoOutput: "출력 없음", NotANumber: "출력이 정수가 아님", Flood: "출력 초과",
}

// In names the fault.
func (f Fault) In(language words.Language) string {
	return words.Phrase{En: string(f), Ko: faultsInKorean[f]}.In(language)
}

// Report describes a failure, starting with its board, ready to paste.
func (r Run) Report(w *words.Writer, depth int) {
	winning := words.Phrase{En: "none needed", Ko: "움직일 필요 없음"}
	if moves := r.winningMoves(depth); len(moves) > 0 {
		winning = words.Moves(moves...)
	}
	w.WriteString(boardtext.Format(r.Grid) + "\n")
	w.Line(words.Phrase{
		En: "right answer:  %d (at depth %d)\nyour program:  %s\nwinning moves: %s",
		Ko: "정답:        %d (%d번 이동)\n내 프로그램: %s\n정답 경로:   %s",
	}, r.Want, depth, r.describe(), winning)
	if r.Fault != WrongAnswer {
		quote(w, words.Phrase{En: "from its standard output:", Ko: "표준 출력에서:"}, r.Stdout)
	}
	if r.Fault != WrongAnswer || !r.isVerbose() {
		quote(w, words.Phrase{En: "from its standard error:", Ko: "표준 오류에서:"}, r.Stderr)
	}
}

// isVerbose reports whether the excerpt of standard error leaves lines out, as it does of printed boards.
func (o Outcome) isVerbose() bool { return strings.Contains(o.Stderr, "\n"+leftOut+"\n") }

func (r Run) winningMoves(depth int) bitboard.Line {
	best, err := solver.Search(context.Background(), r.Grid, depth, solver.Options{Moves: true})
	if err != nil {
		panic(err) // The board has been solved before.
	}
	return best.Moves
}

// ExplainCommand returns the command that shows the board's winning line, move by move.
func (r Run) ExplainCommand(depth int) string {
	rows, _ := json.Marshal(r.Grid) // Numbers cannot fail.
	return fmt.Sprintf("%s | max2048 explain --depth %d", cli.ShellWords([]string{"echo", string(rows)}), depth)
}

func (o Outcome) describe() words.Message {
	plain := words.Phrase{En: "%v", Ko: "%v"}
	switch {
	case o.isNumber():
		return plain.With(o.Answer)
	case o.Fault == TimeOut:
		return words.Phrase{En: "%s (still running after %s)", Ko: "%s (%s 뒤에도 실행 중)"}.With(o.Fault, o.Detail)
	case o.Fault == Flood:
		return words.Phrase{En: "%s (over %s)", Ko: "%s (%s 넘음)"}.With(o.Fault, o.Detail)
	case o.Detail != "":
		return words.Phrase{En: "%s (%s)", Ko: "%s (%s)"}.With(o.Fault, o.Detail)
	}
	return plain.With(o.Fault)
}

// ReportPass describes a check that has found no difference.
func (c *Checker) ReportPass(w *words.Writer, boards int) {
	w.Line(words.Phrase{En: "no difference on %d boards", Ko: "보드 %d개에서 차이가 없습니다"}, boards)
	w.Line(words.Phrase{
		En: "the slowest run took %v of CPU time, at N = %d",
		Ko: "가장 느린 실행은 CPU 시간으로 %v 걸렸습니다 (N = %d)",
	}, c.slowest.CPU.Round(time.Millisecond), len(c.slowest.Grid))
	if c.slowest.CPU > time.Second {
		w.Line(words.Phrase{
			En: "that is more than the judge's 1 s, though it gives slower languages longer, and has another CPU",
			Ko: "채점 서버의 제한인 1초보다 깁니다. 다만 느린 언어에는 시간을 더 주고, CPU도 다릅니다",
		})
	}
	if sizes := c.untriedSizes(); len(sizes) > 0 {
		w.Line(words.Phrase{
			En: "never tried: N = %s; --runs %d would finish the fixed boards",
			Ko: "시도하지 않은 크기: N = %s. --runs %d을(를) 주면 고정 보드를 모두 실행합니다",
		}, strings.Join(sizes, ", "), len(sharp.Suite()))
	}
}

// untriedSizes lists the values of N that no run had, if the fixed boards were cut short.
func (c *Checker) untriedSizes() (sizes []string) {
	if fixed := sharp.Suite(); c.hasTried(fixed[len(fixed)-1]) {
		return nil
	}
	for n := 1; n <= solver.MaxSize; n++ {
		if !slices.ContainsFunc(c.runs, func(r Run) bool { return len(r.Grid) == n }) {
			sizes = append(sizes, strconv.Itoa(n))
		}
	}
	return sizes
}

// quote shows an excerpt of a stream as plain text, so that it can neither steer
// the terminal nor pass for the report's own.
func quote(w *words.Writer, heading words.Phrase, text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	w.Line(heading)
	for _, line := range strings.Split(text, "\n") {
		w.WriteString("  | " + Escape(line) + "\n")
	}
}

// Escape makes a line plain text, with a tab as spaces.
func Escape(text string) string {
	var escaped strings.Builder
	for _, r := range strings.ReplaceAll(text, "\t", "    ") {
		if unicode.IsPrint(r) {
			escaped.WriteRune(r)
		} else {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return escaped.String()
}

// Save writes the board and its right answer under the first free name, and
// returns their path without its ending.
func (r Run) Save(folder string) (string, error) {
	for number := 1; ; number++ {
		name := fmt.Sprint("failure-", number)
		if err := boardtext.SaveCase(folder, name, r.Grid, r.Want); !errors.Is(err, fs.ErrExist) {
			return filepath.Join(folder, name), err
		}
	}
}
