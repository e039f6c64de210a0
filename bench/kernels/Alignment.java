import java.util.Random;

/** Dynamic programming over tables: edit distance, a knapsack and all shortest paths. */
public final class Alignment {
    private final String[] genes;
    private final int scale;

    Alignment(int scale) {
        this.scale = scale;
        Random random = new Random(15);
        genes = new String[scale / 4 + 2];
        for (int i = 0; i < genes.length; i++) {
            StringBuilder gene = new StringBuilder();
            for (int n = 300 + random.nextInt(200); n > 0; n--) gene.append("ACGT".charAt(random.nextInt(4)));
            genes[i] = gene.toString();
        }
    }

    private static int distance(String a, String b) {
        int[][] table = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) table[i][0] = i;
        for (int j = 0; j <= b.length(); j++) table[0][j] = j;
        for (int i = 1; i <= a.length(); i++) {
            for (int j = 1; j <= b.length(); j++) {
                int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
                table[i][j] = Math.min(Math.min(table[i - 1][j], table[i][j - 1]) + 1, table[i - 1][j - 1] + change);
            }
        }
        return table[a.length()][b.length()];
    }

    private long knapsack(Random random) {
        long[] best = new long[20000];
        for (int item = 0; item < 5 * scale; item++) {
            int weight = 1 + random.nextInt(300), value = random.nextInt(1000);
            for (int room = best.length - 1; room >= weight; room--) {
                if (best[room - weight] + value > best[room]) best[room] = best[room - weight] + value;
            }
        }
        return best[best.length - 1];
    }

    private long allPaths(Random random) {
        int n = 2 * scale + 2;
        int[][] cost = new int[n][n];
        for (int[] row : cost) {
            for (int j = 0; j < n; j++) row[j] = 1 + random.nextInt(1000);
        }
        for (int via = 0; via < n; via++) {
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) cost[i][j] = Math.min(cost[i][j], cost[i][via] + cost[via][j]);
            }
        }
        return cost[0][n - 1] * 1000L + cost[n - 1][0];
    }

    long round() {
        long sum = 0;
        for (int i = 1; i < genes.length; i++) sum = sum * 31 + distance(genes[i - 1], genes[i]);
        Random random = new Random(16);
        return sum + knapsack(random) + allPaths(random);
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        Alignment kernel = new Alignment(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
