package check

import "strings"

// A contestant is a solution as people write one: in place, on arrays, and with no
// code of the models. Each slip is in the directions whose letters it lists.
type contestant struct {
	slips map[string]string

	n, best int
	board   [20][20]int
	backup  [20][20]int
}

// The order of the directions is not that of the solver.
const compass = "URDL"

func (p *contestant) has(slip string) bool { return p.slips[slip] != "" }
func (p *contestant) in(slip string, dir byte) bool {
	return strings.IndexByte(p.slips[slip], dir) >= 0
}

func (p contestant) solve(grid [][]int) int {
	p.n = len(grid)
	for y := range grid {
		copy(p.board[y][:], grid[y])
	}
	if p.has("best starts at 2") {
		p.best = 2
	}
	if p.has("patches one cell") && p.n == 1 {
		return grid[0][0]
	}
	limit := 5
	for slip, moves := range map[string]int{"four moves": 4, "six moves": 6, "ten moves": 10} {
		if p.has(slip) {
			limit = moves
		}
	}
	p.search(0, limit, ' ')
	if p.has("halves large answers") && p.best > 4096 {
		return p.best / 2
	}
	return p.best
}

func (p *contestant) at(dir byte, line, k int) *int {
	switch dir {
	case 'U':
		return &p.board[k][line]
	case 'D':
		return &p.board[p.n-1-k][line]
	case 'L':
		return &p.board[line][k]
	}
	return &p.board[line][p.n-1-k]
}

func (p *contestant) search(made, limit int, previous byte) {
	if made == limit {
		p.score()
		return
	}
	if p.has("needs a merge") || p.has("stops once doubled") {
		p.score()
	}
	own := p.board
	if p.has("one backup") {
		p.backup = p.board
	}
	for i := range len(compass) {
		dir := compass[i]
		if p.has("plays the index") {
			dir = compass[made%4]
		}
		if p.in("missing", dir) || p.in("no repeat", dir) && dir == previous || p.in("no reverse", dir) && previous == compass[(i+2)%4] {
			continue
		}
		before := p.largest()
		merged := p.move(dir)
		switch {
		case p.has("skips idle") && p.board == own, p.in("needs a merge", dir) && !merged:
		case p.has("stops once doubled") && p.largest() > before:
			p.score()
		default:
			p.search(made+1, limit, dir)
		}
		switch {
		case p.has("one backup"):
			p.board = p.backup
		case !p.in("no restore", dir):
			p.board = own
		}
	}
}

func (p *contestant) largest() (largest int) {
	for y := range p.n {
		for _, tile := range p.board[y][:p.n] {
			largest = max(largest, tile)
		}
	}
	return largest
}

func (p *contestant) score() {
	if p.has("assigns the best") {
		p.best = 0
	}
	top := 0 // the row that Python's max would take
	for y := range p.n {
		for x := range p.n {
			if p.board[y][x] != p.board[top][x] {
				if p.board[y][x] > p.board[top][x] {
					top = y
				}
				break
			}
		}
	}
	for y := range p.n {
		for x := range p.n {
			if p.has("merges only") || p.has("max of max") && y != top || p.has("scores the diagonal") && x != y ||
				p.has("scores the inside") && p.n > 2 && (x == 0 || y == 0) {
				continue
			}
			p.best = max(p.best, p.board[y][x])
		}
	}
}

func (p *contestant) move(dir byte) (merged bool) {
	lines := p.n
	switch {
	case p.in("ten lines", dir):
		lines = min(lines, 10)
	case p.in("not the last line", dir):
		lines--
	}
	for line := range lines {
		cell := func(k int) *int { return p.at(dir, line, k) }
		if p.in("walks", dir) || p.in("one step", dir) {
			p.walkTiles(dir, cell)
			continue
		}
		if p.in("never moves", dir) || p.in("one cell", dir) || p.in("no clearing", dir) {
			p.moveOddly(dir, cell)
			continue
		}
		if !p.in("merge first", dir) {
			p.push(cell)
		}
		merged = p.combine(dir, cell) || merged
		if !p.in("no second push", dir) {
			p.push(cell)
		}
	}
	return merged
}

func (p *contestant) moveOddly(dir byte, cell func(int) *int) {
	for k := 0; k < p.n-1 && p.in("one cell", dir); k++ {
		if *cell(k) == 0 {
			*cell(k), *cell(k + 1) = *cell(k + 1), 0
		} else if *cell(k) == *cell(k + 1) {
			*cell(k), *cell(k + 1) = 2**cell(k), 0
		}
	}
	if p.in("no clearing", dir) {
		var queue [20]int
		for k := range p.n {
			queue[k] = *cell(k)
		}
		queued := func(k int) *int { return &queue[k] }
		p.push(queued)
		p.combine(dir, queued)
		p.push(queued)
		for k := 0; k < p.n && queue[k] != 0; k++ {
			*cell(k) = queue[k]
		}
	}
}

func (p *contestant) push(cell func(int) *int) {
	for from, to := 0, 0; from < p.n; from++ {
		if *cell(from) != 0 {
			*cell(to), *cell(from) = *cell(from), *cell(to)
			to++
		}
	}
}

// walkTiles takes each tile to the wall a step at a time, with no mark for a merged one.
func (p *contestant) walkTiles(dir byte, cell func(int) *int) {
	for k := 1; k < p.n; k++ {
		at := k
		for ; at > 0 && *cell(at - 1) == 0 && (at == k || !p.in("one step", dir)); at-- {
			*cell(at - 1), *cell(at) = *cell(at), 0
		}
		if at > 0 && *cell(at - 1) == *cell(at) {
			*cell(at - 1), *cell(at) = 2**cell(at), 0
		}
	}
}

func (p *contestant) combine(dir byte, cell func(int) *int) (merged bool) {
	pairs := 0
	for i := range p.n {
		k, partner := i, i+1
		if p.in("far end", dir) {
			k, partner = p.n-1-i, p.n-2-i
		}
		tile := *cell(k)
		for p.in("seeks a partner", dir) && partner < p.n && *cell(partner) != tile {
			partner++
		}
		switch {
		case tile == 0:
		case p.in("no flush", dir) && (partner == p.n || *cell(partner) == 0):
			*cell(k) = 0
		case p.in("adds any", dir) && partner < p.n && *cell(partner) > tile:
			*cell(k), *cell(partner) = tile+*cell(partner), 0
		case partner < 0 || partner == p.n || *cell(partner) != tile, p.in("two pairs", dir) && pairs == 2:
		case p.in("boxed", dir) && tile > 127, p.in("not at the wall", dir) && k == 0, p.in("no twos", dir) && tile == 2:
		default:
			*cell(k), merged = 2*tile, true
			pairs++
			if !p.in("keeps the partner", dir) {
				*cell(partner) = 0
			}
			if p.in("squares", dir) {
				*cell(k) = min(tile*tile, 1<<20)
			}
			if p.has("merges only") {
				p.best = max(p.best, 2*tile)
			}
			if p.in("breaks", dir) {
				return true
			}
		}
	}
	return merged
}
