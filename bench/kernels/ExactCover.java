import java.util.ArrayList;
import java.util.List;

/** Counts the ways to place queens with dancing links, and plays the game of life on a grid. */
public final class ExactCover {
    static class Cell {
        Cell left = this, right = this, up = this, down = this;
        Column column;

        void appendTo(Cell row) {
            left = row.left;
            right = row;
            left.right = right.left = this;
        }
    }

    static final class Column extends Cell {
        int size;

        void add(Cell cell) {
            cell.column = this;
            cell.up = up;
            cell.down = this;
            up = up.down = cell;
            size++;
        }

        void cover() {
            right.left = left;
            left.right = right;
            for (Cell row = down; row != this; row = row.down) {
                for (Cell cell = row.right; cell != row; cell = cell.right) {
                    cell.down.up = cell.up;
                    cell.up.down = cell.down;
                    cell.column.size--;
                }
            }
        }

        void uncover() {
            for (Cell row = up; row != this; row = row.up) {
                for (Cell cell = row.left; cell != row; cell = cell.left) {
                    cell.column.size++;
                    cell.down.up = cell.up.down = cell;
                }
            }
            right.left = left.right = this;
        }
    }

    private final int scale;

    ExactCover(int scale) { this.scale = scale; }

    private static long count(Cell root) {
        if (root.right == root) return 1;
        Column best = (Column) root.right;
        for (Cell other = best.right; other != root; other = other.right) {
            if (((Column) other).size < best.size) best = (Column) other;
        }
        long solutions = 0;
        best.cover();
        for (Cell row = best.down; row != best; row = row.down) {
            for (Cell cell = row.right; cell != row; cell = cell.right) cell.column.cover();
            solutions += count(root);
            for (Cell cell = row.left; cell != row; cell = cell.left) cell.column.uncover();
        }
        best.uncover();
        return solutions;
    }

    private static long queens(int n) {
        Cell root = new Cell();
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < 6 * n; i++) {
            columns.add(new Column());
            if (i < 2 * n) columns.get(i).appendTo(root);
        }
        for (int square = 0; square < n * n; square++) {
            int rank = square / n, file = square % n;
            Cell first = null;
            for (int column : new int[] {rank, n + file, 2 * n + rank + file, 5 * n + rank - file}) {
                Cell cell = new Cell();
                columns.get(column).add(cell);
                if (first == null) first = cell;
                cell.appendTo(first);
            }
        }
        return count(root);
    }

    private long life(int side) {
        boolean[][] grid = new boolean[side][side];
        for (int i = 0; i < side * side; i++) grid[i / side][i % side] = i * 0x9e3779b1 * i >>> 30 == 0;
        long births = 0;
        for (int generation = 0; generation < scale; generation++) {
            boolean[][] next = new boolean[side][side];
            for (int y = 0; y < side; y++) {
                for (int x = 0; x < side; x++) {
                    int around = 0;
                    for (int dy = -1; dy <= 1; dy++) {
                        for (int dx = -1; dx <= 1; dx++) {
                            if ((dx != 0 || dy != 0) && grid[(y + dy + side) % side][(x + dx + side) % side]) around++;
                        }
                    }
                    next[y][x] = around == 3 || around == 2 && grid[y][x];
                    if (next[y][x] && !grid[y][x]) births++;
                }
            }
            grid = next;
        }
        return births;
    }

    long round() {
        long sum = life(64);
        for (int i = 0; i < scale / 12 + 1; i++) sum = sum * 31 + queens(9);
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        ExactCover kernel = new ExactCover(args.length > 1 ? Integer.parseInt(args[1]) : 100);
        long checksum = 0;
        for (int round = 1; round <= rounds; round++) {
            long start = System.nanoTime();
            long result = kernel.round();
            long micros = (System.nanoTime() - start) / 1000;
            if (round > 1 && result != checksum) throw new IllegalStateException("rounds disagree");
            checksum = result;
            System.err.println("round " + round + ": " + micros + " us");
        }
        System.out.println(Long.toHexString(checksum));
    }
}
