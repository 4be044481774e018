// Wrong: a tile also merges with a smaller one.
const [[n], ...start] = require("fs").readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
const turn = (b) => b.map((row, y) => row.map((_, x) => b[n - 1 - x][y]));
function slide(row) {
  const tiles = row.filter(Boolean);
  for (let i = 0; i < tiles.length - 1; i++) if (tiles[i] >= tiles[i + 1]) tiles.splice(i, 2, tiles[i] + tiles[i + 1]);
  return row.map((_, i) => tiles[i] ?? 0);
}
function best(from, moves) {
  let result = Math.max(...from.flat());
  for (let i = 0; moves && i < 4; i++, from = turn(from)) {
    const board = from.map(slide);
    console.error(JSON.stringify(board));
    result = Math.max(result, best(board, moves - 1));
  }
  return result;
}
console.log(best(start, 5));
