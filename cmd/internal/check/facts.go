package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/internal/naive"
)

// A fact is a kind of wrong answer that shows something at any depth, with no model.
type fact struct {
	holds func(answer, sum, largest int64) bool
	// sentence takes the board and the answer.
	sentence words.Phrase
}

var facts = []fact{
	{
		func(answer, sum, _ int64) bool { return answer > sum },
		words.Phrase{
			En: "On %s, its answer %d is more than the sum of the tiles. So tiles are duplicated, or a number is made up.",
			Ko: "%s에서 낸 답 %d은(는) 블록의 합보다 큽니다. 블록이 복제되거나, 없는 수가 생깁니다.",
		},
	},
	{
		func(answer, _, largest int64) bool { return answer < largest },
		words.Phrase{
			En: "On %s, its answer %d is less than a tile that is there from the start. " +
				"So a tile is lost or overlooked, or the best one is not what it prints.",
			Ko: "%s에서 낸 답 %d은(는) 처음부터 있던 블록보다 작습니다. 블록이 사라지거나, 빠뜨리거나, 최댓값이 아닌 수를 출력합니다.",
		},
	},
	{
		func(answer, sum, largest int64) bool {
			isPowerOfTwo := answer&(answer-1) == 0
			return largest < answer && answer <= sum && !isPowerOfTwo
		},
		words.Phrase{
			En: "On %s, its answer %d is no power of two. So unequal tiles merge, or what is printed is no tile.",
			Ko: "%s에서 낸 답 %d은(는) 2의 거듭제곱이 아닙니다. 서로 다른 블록이 합쳐지거나, 블록이 아닌 수를 출력합니다.",
		},
	},
}

var neverMerges = words.Phrase{
	En: "On all %d boards tried it gave the largest tile that was there from the start, even on %s. " +
		"So no tile ever merges, or no merged tile is ever counted.",
	Ko: "시도한 보드 %d개에서 모두, %s에서조차 처음부터 있던 가장 큰 블록을 답했습니다. 블록이 전혀 합쳐지지 않거나, 합쳐진 블록을 세지 않습니다.",
}

func (f fact) shows(r Run) bool {
	var sum int64
	for _, tile := range tilesOf(r.Grid) {
		sum += int64(tile)
	}
	return r.isWrong() && f.holds(r.Answer, sum, int64(naive.Largest(r.Grid)))
}

// findFacts tries some small boards, and gives a sentence for each fact, with a board that shows it.
func (c *Checker) findFacts(ctx context.Context) (sentences []words.Message) {
	const smallBoards, budget = 40, 100
	c.Progress.Set("trying small boards")
	simplest := append(naive.Symmetries([][]int{{2, 4}, {0, 0}}), [][]int{{2, 2}, {2, 2}})
	c.tryAll(ctx, append(simplest, c.drawMany(smallBoards, smallSize)...)...)
	for _, f := range facts {
		if runs := c.runsWhere(f.shows); len(runs) > 0 {
			r := c.shrink(ctx, runs[0], f.shows, budget)
			sentences = append(sentences, f.sentence.With(inWords(r.Grid), r.Answer))
		}
	}
	return sentences
}

// mergesNothing returns a sentence if every answer so far was the largest tile of its board.
func (c *Checker) mergesNothing() []words.Message {
	isOther := func(r Run) bool { return r.Answer != int64(naive.Largest(r.Grid)) }
	if slices.ContainsFunc(c.runs, isOther) {
		return nil
	}
	return []words.Message{neverMerges.With(len(c.tried), inWords(c.runsWhere(Run.isWrong)[0].Grid))}
}

// inWords writes a board on a line, with a slash between its rows, unless it is too large.
func inWords(grid [][]int) words.Message {
	if len(grid) > smallSize+1 {
		return words.Phrase{En: "a board of N = %d whose tiles are %v", Ko: "N = %d이고 블록이 %v인 보드"}.With(len(grid), tilesOf(grid))
	}
	rows := strings.NewReplacer("] [", " / ", "[[", "", "]]", "").Replace(fmt.Sprint(grid))
	return words.Phrase{En: "the board %s", Ko: "보드 [%s]"}.With(rows)
}
