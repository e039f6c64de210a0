/** Sieves primes, and works with remainders of longs: powers, common divisors and digits. */
public final class NumberTheory {
    private final int limit;

    NumberTheory(int scale) { limit = 20000 * scale; }

    private static boolean[] composites(int limit) {
        boolean[] composite = new boolean[limit];
        for (int p = 2; (long) p * p < limit; p++) {
            if (composite[p]) continue;
            for (int multiple = p * p; multiple < limit; multiple += p) composite[multiple] = true;
        }
        return composite;
    }

    private static long power(long base, long exponent, long modulus) {
        long result = 1;
        for (; exponent > 0; exponent >>= 1, base = base * base % modulus) {
            if ((exponent & 1) != 0) result = result * base % modulus;
        }
        return result;
    }

    private static long gcd(long a, long b) { return b == 0 ? a : gcd(b, a % b); }

    private static int digitSum(long value) {
        int sum = 0;
        for (; value != 0; value /= 10) sum += (int) (value % 10);
        return sum;
    }

    long round() {
        boolean[] composite = composites(limit);
        long sum = 0, product = 1;
        for (int n = 3; n < limit; n += 2) {
            product = Math.addExact(Math.multiplyExact(product, n), 1) % 1_000_000_007L;
            if (composite[n] || n % 4 == 1) continue;
            sum += power(3, (n - 1) / 2, n) + gcd(product, n - 1) + digitSum(product * n) + Math.floorDiv(-product, n);
        }
        return sum + product;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        NumberTheory kernel = new NumberTheory(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
