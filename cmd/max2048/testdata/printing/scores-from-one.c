// Wrong: the loops that look for the largest tile leave out the edge of the board.
#include <stdio.h>
#include <string.h>
int n, best, board[20][20];
int *at(int d, int line, int k) {
    if (d % 2) k = n - 1 - k;
    return d / 2 ? &board[k][line] : &board[line][k];
}
void search(int left) {
    int saved[20][20];
    for (int y = 1; y < n - 1; y++) for (int x = 1; x < n - 1; x++) if (board[y][x] > best) best = board[y][x];
    if (n < 3 && board[0][0] > best) best = board[0][0];
    memcpy(saved, board, sizeof board);
    for (int d = 0; left && d < 4; d++) {
        for (int line = 0; line < n; line++)
            for (int k = 0, to = 0, waiting = 0; k < n; k++) {
                int tile = *at(d, line, k);
                *at(d, line, k) = 0;
                if (tile && tile == waiting) *at(d, line, to - 1) *= 2, waiting = 0;
                else if (tile) *at(d, line, to++) = waiting = tile;
            }
        for (int y_ = 0; y_ < n; y_++) for (int x_ = 0; x_ < n; x_++) fprintf(stderr, x_ + 1 < n ? "%d " : "%d\n", (int)board[y_][x_]);
        fputs("\n", stderr);
        search(left - 1);
        memcpy(board, saved, sizeof board);
    }
}
int main(void) {
    scanf("%d", &n);
    for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) scanf("%d", &board[y][x]);
    search(5);
    printf("%d\n", best);
}
