package mistake

import "github.com/max2048/max2048/cmd/internal/words"

// A Kind is a mistake by its name. It may have many models.
type Kind struct {
	Name string
	What words.Phrase
	// LookFor is a sentence about the code.
	LookFor words.Phrase
}

// IgnoresInput has no model: such a program is seen to leave its input unread.
var IgnoresInput = &Kind{
	Name: "ignores-input",
	What: words.Phrase{
		En: "it does not seem to read standard input",
		Ko: "표준 입력을 읽지 않는 것 같습니다",
	},
	LookFor: words.Phrase{
		En: "Look for freopen, sys.stdin = open, System.setIn or a file name. A program that reads a file only away from the judge,\n" +
			"as when process.platform is not linux or ONLINE_JUDGE is not defined, is right there: give check its source file.",
		Ko: "freopen, sys.stdin = open, System.setIn, 파일 이름을 찾아보세요. process.platform이 linux가 아니거나\nONLINE_JUDGE가 정의되지 않았을 때만 파일을 읽는 프로그램은 채점 서버에서 맞게 동작하니, check에 소스 파일을 넘겨 주세요.",
	},
}

var (
	mergesTwice = &Kind{
		Name: "merges-twice",
		What: words.Phrase{
			En: "a merged tile merges again in the same move",
			Ko: "합쳐진 블록이 같은 이동에서 또 합쳐집니다",
		},
		LookFor: words.Phrase{
			En: "Look at the mark that says a tile has merged: it must hold until the next tile is placed, even over empty cells.",
			Ko: "합쳐졌다는 표시를 살펴보세요. 빈 칸을 지나더라도 다음 블록을 놓을 때까지 유지되어야 합니다.",
		},
	}
	pairsFromFarEnd = &Kind{
		Name: "pairs-from-far-end",
		What: words.Phrase{
			En: "three equal tiles pair from the wrong end",
			Ko: "같은 블록 세 개가 반대쪽 끝부터 짝지어집니다",
		},
		LookFor: words.Phrase{
			En: "Look at the order of the loop that merges: it must start at the wall that the tiles move to.",
			Ko: "합치는 반복문의 순서를 살펴보세요. 블록이 향하는 벽에서 시작해야 합니다.",
		},
	}
	mergesBeforeSliding = &Kind{
		Name: "merges-before-sliding",
		What: words.Phrase{
			En: "tiles with a gap between them do not merge",
			Ko: "사이에 빈 칸이 있는 블록이 합쳐지지 않습니다",
		},
		LookFor: words.Phrase{
			En: "Look for a merge that compares neighbouring cells before the gaps are closed.",
			Ko: "빈 칸을 메우기 전에 이웃한 칸끼리 비교하는 곳을 찾아보세요.",
		},
	}
	leavesGaps = &Kind{
		Name: "leaves-gaps",
		What: words.Phrase{
			En: "the gaps that merges leave stay open",
			Ko: "합치고 생긴 빈 칸이 메워지지 않습니다",
		},
		LookFor: words.Phrase{
			En: "Look for a second slide after the merge.",
			Ko: "합친 뒤에 한 번 더 미는지 확인해 보세요.",
		},
	}
	mergesAcrossATile = &Kind{
		Name: "merges-across-a-tile",
		What: words.Phrase{
			En: "equal tiles merge across a different one",
			Ko: "같은 블록이 다른 블록을 건너뛰어 합쳐집니다",
		},
		LookFor: words.Phrase{
			En: "Look at the loop that seeks a partner: it must stop at the first tile that it meets.",
			Ko: "짝을 찾는 반복문을 살펴보세요. 처음 만나는 블록에서 멈춰야 합니다.",
		},
	}
	oneMergeALine = &Kind{
		Name: "one-merge-a-line",
		What: words.Phrase{
			En: "a line merges only one pair",
			Ko: "한 줄에서 한 쌍만 합쳐집니다",
		},
		LookFor: words.Phrase{
			En: "Look for a break after a merge, or a mark that is never cleared.",
			Ko: "합친 뒤의 break나, 지워지지 않는 표시를 찾아보세요.",
		},
	}
	dropsLastTile = &Kind{
		Name: "drops-last-tile",
		What: words.Phrase{
			En: "the last tile of a line is lost",
			Ko: "줄의 마지막 블록이 사라집니다",
		},
		LookFor: words.Phrase{
			En: "Look at the end of the loop: a tile that is still waiting for a partner must be written too.",
			Ko: "반복문이 끝나는 곳을 살펴보세요. 짝을 기다리던 블록도 써 넣어야 합니다.",
		},
	}
	keepsOldCells = &Kind{
		Name: "keeps-old-cells",
		What: words.Phrase{
			En: "tiles are duplicated, as the cells behind the moved ones keep their values",
			Ko: "옮긴 블록 뒤의 칸에 값이 남아 블록이 복제됩니다",
		},
		LookFor: words.Phrase{
			En: "Look at the end of each line after a move: every cell that gets no tile must become 0.",
			Ko: "이동한 뒤 각 줄의 끝을 살펴보세요. 블록이 놓이지 않은 칸은 모두 0이 되어야 합니다.",
		},
	}
	slidesTooLittle = &Kind{
		Name: "slides-too-little",
		What: words.Phrase{
			En: "tiles slide one cell at most",
			Ko: "블록이 많아야 한 칸만 움직입니다",
		},
		LookFor: words.Phrase{
			En: "Look for a step that is taken once, where a tile must go on until it meets another or the wall.",
			Ko: "한 번만 옮기는 곳을 찾아보세요. 블록은 다른 블록이나 벽을 만날 때까지 가야 합니다.",
		},
	}
	overwritesBest = &Kind{
		Name: "overwrites-best",
		What: words.Phrase{
			En: "one line alone counts, as when the best is assigned where it should be the maximum",
			Ko: "최댓값을 갱신하지 않고 덮어쓸 때처럼, 한 경로만 반영됩니다",
		},
		LookFor: words.Phrase{
			En: "Look for best = x in place of best = max(best, x), and for a return inside the loop over the directions.",
			Ko: "best = max(best, x) 자리에 쓴 best = x나, 방향 반복문 안의 return을 찾아보세요.",
		},
	}
	playsOneLine = &Kind{
		Name: "plays-one-line",
		What: words.Phrase{
			En: "one line alone counts, and it changes direction by a fixed rule",
			Ko: "정해진 규칙대로 방향을 바꾸는 한 경로만 반영됩니다",
		},
		LookFor: words.Phrase{
			En: "Look at where each move gets its direction, and at whether the result of every line is compared.",
			Ko: "각 이동의 방향을 어디서 받는지, 그리고 모든 경로의 결과를 비교하는지 살펴보세요.",
		},
	}
	largeTilesNeverMerge = &Kind{
		Name: "large-tiles-never-merge",
		What: words.Phrase{
			En: "no tile grows past some size",
			Ko: "블록이 어떤 크기보다 커지지 않습니다",
		},
		LookFor: words.Phrase{
			En: "Look for a cap on the tiles, a type that is too small or, in Java, == on Integer objects.",
			Ko: "블록 크기의 상한, 너무 작은 자료형, Java라면 Integer 객체의 == 비교를 찾아보세요.",
		},
	}
	movesSomeLines = &Kind{
		Name: "moves-some-lines",
		What: words.Phrase{
			En: "only the first lines of a large board move",
			Ko: "큰 보드에서 앞쪽 몇 줄만 움직입니다",
		},
		LookFor: words.Phrase{
			En: "Look for a loop or an array with a fixed size, where N can be 20.",
			Ko: "크기가 고정된 반복문이나 배열을 찾아보세요. N은 20까지입니다.",
		},
	}
	tooFewMoves = &Kind{
		Name: "too-few-moves",
		What: words.Phrase{
			En: "it searches too few moves",
			Ko: "이동 횟수를 너무 적게 탐색합니다",
		},
		LookFor: words.Phrase{
			En: "Look at where the count of moves starts and stops, and at any prune that uses it.",
			Ko: "이동 횟수를 세기 시작하고 멈추는 곳과, 그 값을 쓰는 가지치기를 살펴보세요.",
		},
	}
	tooManyMoves = &Kind{
		Name: "too-many-moves",
		What: words.Phrase{
			En: "it searches too many moves",
			Ko: "이동 횟수를 너무 많이 탐색합니다",
		},
		LookFor: words.Phrase{
			En: "Look at where the count of moves starts and stops.",
			Ko: "이동 횟수를 세기 시작하고 멈추는 곳을 살펴보세요.",
		},
	}
	missingDirection = &Kind{
		Name: "missing-direction",
		What: words.Phrase{
			En: "a direction is never tried",
			Ko: "시도하지 않는 방향이 있습니다",
		},
		LookFor: words.Phrase{
			En: "Look at the bounds of the loop over the directions, and for two that do the same.",
			Ko: "방향 반복문의 범위와, 같은 일을 하는 두 방향이 있는지 살펴보세요.",
		},
	}
	boardNotRestored = &Kind{
		Name: "board-not-restored",
		What: words.Phrase{
			En: "a branch of the search starts from another's board",
			Ko: "탐색의 한 가지가 다른 가지의 보드에서 시작합니다",
		},
		LookFor: words.Phrase{
			En: "Look at the copy of the board: each level needs a deep one of its own, put back before every direction.",
			Ko: "보드 복사를 살펴보세요. 단계마다 깊은 복사본이 따로 있어야 하고, 방향마다 되돌려 놓아야 합니다.",
		},
	}
	scoresMergesOnly = &Kind{
		Name: "scores-merges-only",
		What: words.Phrase{
			En: "only tiles that a merge makes are counted",
			Ko: "합쳐서 생긴 블록만 셉니다",
		},
		LookFor: words.Phrase{
			En: "Look at the first value of the best tile: it must be the largest on the board.",
			Ko: "최댓값의 초깃값을 살펴보세요. 보드에 있는 가장 큰 블록이어야 합니다.",
		},
	}
	skipsIdleMoves = &Kind{
		Name: "skips-idle-moves",
		What: words.Phrase{
			En: "a board that cannot move is never scored",
			Ko: "더 움직일 수 없는 보드는 최댓값에 반영되지 않습니다",
		},
		LookFor: words.Phrase{
			En: "Look at where the best tile is updated: if idle moves are skipped, it must be on every board.",
			Ko: "최댓값을 갱신하는 곳을 살펴보세요. 변화 없는 이동을 건너뛴다면 모든 보드에서 갱신해야 합니다.",
		},
	}
	skipsMovesWithoutMerge = &Kind{
		Name: "skips-moves-without-merge",
		What: words.Phrase{
			En: "moves that merge nothing are skipped",
			Ko: "아무것도 합치지 않는 이동을 건너뜁니다",
		},
		LookFor: words.Phrase{
			En: "Look at the test for a useless move: one that only slides tiles may be needed.",
			Ko: "쓸모없는 이동을 가려내는 조건을 살펴보세요. 밀기만 하는 이동도 필요할 수 있습니다.",
		},
	}
	neverRepeats = &Kind{
		Name: "never-repeats",
		What: words.Phrase{
			En: "a direction is never played twice in a row",
			Ko: "같은 방향으로 연달아 움직이지 않습니다",
		},
		LookFor: words.Phrase{
			En: "Look for a comparison with the previous direction, and take it out.",
			Ko: "직전 방향과 비교하는 곳을 찾아 지워 보세요.",
		},
	}
	neverReverses = &Kind{
		Name: "never-reverses",
		What: words.Phrase{
			En: "a direction never follows its opposite",
			Ko: "직전과 반대 방향으로는 움직이지 않습니다",
		},
		LookFor: words.Phrase{
			En: "Look for a comparison with the previous direction, and take it out.",
			Ko: "직전 방향과 비교하는 곳을 찾아 지워 보세요.",
		},
	}
	scoresOneRow = &Kind{
		Name: "scores-one-row",
		What: words.Phrase{
			En: "only one row is scored",
			Ko: "한 행에서만 최댓값을 찾습니다",
		},
		LookFor: words.Phrase{
			En: "Look for max(max(board)), which takes the row that sorts last; write max(map(max, board)).",
			Ko: "max(max(board))를 찾아보세요. 사전순으로 마지막인 행만 봅니다. max(map(max, board))로 써야 합니다.",
		},
	}
)

// IsDepth reports whether the mistake is only in the number of moves.
func (k *Kind) IsDepth() bool { return k == tooFewMoves || k == tooManyMoves }
