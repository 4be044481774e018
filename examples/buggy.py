"""A solution with one slip in it, for `max2048 check examples/buggy.py`."""

Board = list[list[int]]


def slide_left(row: list[int]) -> list[int]:
    out: list[int] = []
    just_merged = False
    for tile in row:
        if tile and out and out[-1] == tile and not just_merged:
            out[-1] *= 2
            just_merged = True
        else:
            just_merged = False  # the slip: an empty cell should not clear this
            if tile:
                out.append(tile)
    return out + [0] * (len(row) - len(out))


def best(board: Board, moves: int) -> int:
    if moves == 0:
        return max(map(max, board))
    result = 0
    for _ in range(4):
        result = max(result, best([slide_left(row) for row in board], moves - 1))
        board = [list(row) for row in zip(*board[::-1])]
    return result


size = int(input())
print(best([list(map(int, input().split())) for _ in range(size)], 5))
