// Wrong: the set of seen boards knows a board only by its tiles, and not by where they lie.
import java.util.*;

public class Main {
    static int n, best;
    static Set<String> seen = new HashSet<>();

    static int[][] move(int[][] from, int d) {
        int[][] to = new int[n][n];
        for (int line = 0; line < n; line++) {
            int placed = 0, waiting = 0;
            for (int k = 0; k < n; k++) {
                int at = d % 2 == 0 ? k : n - 1 - k, tile = d < 2 ? from[line][at] : from[at][line];
                if (tile == 0) continue;
                boolean merges = tile == waiting;
                if (merges) placed--;
                int place = d % 2 == 0 ? placed : n - 1 - placed;
                to[d < 2 ? line : place][d < 2 ? place : line] = merges ? 2 * tile : tile;
                waiting = merges ? 0 : tile;
                placed++;
            }
        }
        return to;
    }

    static void search(int[][] start, int left) {
        int[] tiles = Arrays.stream(start).flatMapToInt(Arrays::stream).sorted().toArray();
        best = Math.max(best, tiles[tiles.length - 1]);
        if (left == 0 || !seen.add(left + Arrays.toString(tiles))) return;
        for (int d = 0; d < 4; d++) {
            int[][] board = move(start, d);
            for (int y_ = 0; y_ < n; y_++) System.err.println(java.util.Arrays.toString(java.util.Arrays.copyOf(board[y_], n)));
            System.err.println();
            search(board, left - 1);
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int[][] board = new int[n][n];
        for (int[] row : board) for (int x = 0; x < n; x++) row[x] = in.nextInt();
        search(board, 5);
        System.out.println(best);
    }
}
