// Right. A wrong program includes this file, and defines one of these two in its own way.
#ifndef WAITING_AFTER_MERGE
#define WAITING_AFTER_MERGE 0
#endif
#ifndef BOARD_TO_SEARCH
#define BOARD_TO_SEARCH next
#endif
#include <stdio.h>
#include <string.h>
int n, best;
int *at(int board[20][20], int d, int line, int k) {
    if (d % 2) k = n - 1 - k;
    return d / 2 ? &board[k][line] : &board[line][k];
}
void search(int board[20][20], int left) {
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            if (board[y][x] > best) best = board[y][x];
    for (int d = 0; left && d < 4; d++) {
        int next[20][20];
        memset(next, 0, sizeof next);
        for (int line = 0; line < n; line++)
            for (int k = 0, to = 0, waiting = 0; k < n; k++) {
                int tile = *at(board, d, line, k);
                if (tile && tile == waiting) *at(next, d, line, to - 1) *= 2, waiting = WAITING_AFTER_MERGE;
                else if (tile) *at(next, d, line, to++) = waiting = tile;
            }
        search(BOARD_TO_SEARCH, left - 1);
    }
}
int main(void) {
    int board[20][20];
    scanf("%d", &n);
    for (int i = 0; i < n * n; i++) scanf("%d", &board[i / n][i % n]);
    search(board, 5);
    printf("%d\n", best);
}
