import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;

/** Modular powers, a spigot for pi, big products and compound interest. */
public final class BigNumbers {
    private final int scale;

    BigNumbers(int scale) { this.scale = scale; }

    private long powers(Random random) {
        BigInteger modulus = new BigInteger(1024, random).setBit(1023).setBit(0);
        BigInteger value = new BigInteger(1000, random);
        for (int i = 0; i < scale / 8 + 1; i++) value = value.modPow(new BigInteger(1024, random), modulus);
        return value.longValue();
    }

    private long digitsOfPi() {
        BigInteger q = BigInteger.ONE, r = BigInteger.valueOf(180), t = BigInteger.valueOf(60);
        long sum = 0;
        for (long i = 2; i < 6L * scale; i++) {
            BigInteger u = BigInteger.valueOf(3 * (3 * i + 1) * (3 * i + 2));
            BigInteger digit = q.multiply(BigInteger.valueOf(27 * i - 12)).add(r.multiply(BigInteger.valueOf(5)))
                    .divide(t.multiply(BigInteger.valueOf(5)));
            r = u.multiply(BigInteger.TEN)
                    .multiply(q.multiply(BigInteger.valueOf(5 * i - 2)).add(r).subtract(digit.multiply(t)));
            q = q.multiply(BigInteger.valueOf(10 * i * (2 * i - 1)));
            t = t.multiply(u);
            sum = sum * 11 + digit.longValue();
        }
        return sum;
    }

    private long products(Random random) {
        long sum = 0;
        for (int i = 0; i < scale; i++) {
            BigInteger a = new BigInteger(2000, random);
            for (int k = 0; k < 3; k++) a = a.multiply(a).add(a.shiftLeft(k + 33));
            sum += a.shiftRight(4001).longValue() + a.bitCount();
        }
        return sum;
    }

    private long interest() {
        BigDecimal total = BigDecimal.ZERO;
        for (int account = 1; account <= 10 * scale; account++) {
            BigDecimal balance = BigDecimal.valueOf(account * 12345L, 2);
            BigDecimal rate = BigDecimal.valueOf(account % 70 + 5, 3).divide(BigDecimal.valueOf(12), MathContext.DECIMAL64);
            for (int month = 0; month < 36; month++) {
                balance = balance.add(balance.multiply(rate)).setScale(2, RoundingMode.HALF_EVEN);
            }
            total = total.add(balance);
        }
        return total.toString().hashCode();
    }

    long round() {
        Random random = new Random(3);
        return powers(random) ^ digitsOfPi() ^ products(random) ^ interest();
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        BigNumbers kernel = new BigNumbers(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
