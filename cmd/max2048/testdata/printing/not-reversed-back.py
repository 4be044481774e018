"""Wrong: a row is reversed for a move to the right, and not reversed back in odd rows."""
import sys


def slide(row):
    tiles, out = [tile for tile in row if tile], []
    while tiles:
        out.append(tiles.pop(0))
        if tiles and tiles[0] == out[-1]:
            out[-1] += tiles.pop(0)
    return out + [0] * (len(row) - len(out))


def move(board, direction):
    rows = [list(column) for column in zip(*board)] if direction >= 2 else board
    if direction % 2:
        rows = [slide(row[::-1])[::1 if i % 2 else -1] for i, row in enumerate(rows)]
    else:
        rows = [slide(row) for row in rows]
    return [list(row) for row in zip(*rows)] if direction >= 2 else rows


def best(start, moves):
    result = max(map(max, start))
    for direction in range(4 if moves else 0):
        board = move(start, direction)
        print(board, file=sys.stderr)
        result = max(result, best(board, moves - 1))
    return result


n = int(input())
print(best([list(map(int, input().split())) for _ in range(n)], 5))
