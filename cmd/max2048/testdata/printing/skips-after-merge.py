"""Wrong: after a merge, the index jumps by three, so a tile is lost."""
import sys


def slide(row):
    tiles, out, i = [tile for tile in row if tile], [], 0
    while i < len(tiles):
        merges = tiles[i:i + 2] == [tiles[i]] * 2
        out.append(tiles[i] * 2 if merges else tiles[i])
        i += 3 if merges else 1
    return out + [0] * (len(row) - len(out))


def move(board, direction):
    rows = [list(column) for column in zip(*board)] if direction >= 2 else board
    rows = [slide(row[::-1])[::-1] if direction % 2 else slide(row) for row in rows]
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
