// Wrong: it searches on from the board before the move.
#define BOARD_TO_SEARCH board
#include "right.c"
