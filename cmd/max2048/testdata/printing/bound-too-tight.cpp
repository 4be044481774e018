// Wrong: the prune takes the largest tile to grow by 2 a move, where it can double.
#include <algorithm>
#include <cstdio>
#include <vector>
using Board = std::vector<std::vector<int>>;
int n, best;
int& at(Board& b, int d, int line, int k) {
    if (d % 2) k = n - 1 - k;
    return d / 2 ? b[k][line] : b[line][k];
}
Board play(Board b, int d) {
    for (int line = 0; line < n; line++)
        for (int k = 0, to = 0, waiting = 0; k < n; k++) {
            int tile = at(b, d, line, k);
            at(b, d, line, k) = 0;
            if (tile && tile == waiting) at(b, d, line, to - 1) *= 2, waiting = 0;
            else if (tile) at(b, d, line, to++) = waiting = tile;
        }
    return b;
}
void search(const Board& start, int left) {
    int top = 0;
    for (auto& row : start) for (int tile : row) top = std::max(top, tile);
    best = std::max(best, top);
    if (left < 5 && top + 2 * left <= best) return;
    for (int d = 0; left && d < 4; d++) {
        Board board = play(start, d);
        for (int y_ = 0; y_ < n; y_++) for (int x_ = 0; x_ < n; x_++) fprintf(stderr, x_ + 1 < n ? "%d " : "%d\n", (int)board[y_][x_]);
        fputs("\n", stderr); // needs <stdio.h>
        search(board, left - 1);
    }
}
int main() {
    scanf("%d", &n);
    Board b(n, std::vector<int>(n));
    for (auto& row : b) for (int& tile : row) scanf("%d", &tile);
    search(b, 5);
    printf("%d\n", best);
}
