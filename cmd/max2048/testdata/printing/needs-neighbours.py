"""Wrong: the search gives up on a board that has no equal neighbours."""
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
    rows = [slide(row[::-1])[::-1] if direction % 2 else slide(row) for row in rows]
    return [list(row) for row in zip(*rows)] if direction >= 2 else rows


def best(start, moves):
    result = max(map(max, start))
    for direction in range(4 if moves else 0):
        if not any(a == b != 0 for row in start + list(zip(*start)) for a, b in zip(row, row[1:])) and moves < 5:
            break
        board = move(start, direction)
        print(board, file=sys.stderr)
        result = max(result, best(board, moves - 1))
    return result


n = int(input())
print(best([list(map(int, input().split())) for _ in range(n)], 5))
