// Wrong: a tile that has just merged waits for another partner.
#define WAITING_AFTER_MERGE (2 * tile)
#include "right.c"
