import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.UUID;

/** Formats numbers, dates and identifiers into lines of text, and parses them back. */
public final class Invoices {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("dd.MM.uuuu", Locale.ROOT);
    private static final String[] GOODS = {" Copper wire ", "steel Bolts", "  PAINT, white", "Timber "};

    private final int lines;

    Invoices(int scale) { lines = 100 * scale; }

    private static String write(Random random, int number) {
        return new StringJoiner(";")
                .add(String.format(Locale.ROOT, "%06d;%-16s;%.2f", number, GOODS[number % GOODS.length], random.nextInt(99999) / 7.0))
                .add(LocalDate.ofEpochDay(17000 + random.nextInt(3000)).format(DATE))
                .add(new UUID(random.nextLong(), random.nextLong()).toString())
                .add(Double.toString(random.nextInt(4000) / 16.0))
                .add(Long.toString(random.nextLong()))
                .toString();
    }

    private static long read(String line) {
        StringTokenizer fields = new StringTokenizer(line, ";");
        long sum = Integer.parseInt(fields.nextToken());
        sum += fields.nextToken().strip().toUpperCase(Locale.ROOT).replace(' ', '_').hashCode();
        sum += Math.round(Double.parseDouble(fields.nextToken()) * 100);
        sum += ChronoUnit.DAYS.between(LocalDate.EPOCH, LocalDate.parse(fields.nextToken(), DATE).plusMonths(1));
        sum += UUID.fromString(fields.nextToken()).hashCode();
        sum += (long) Float.parseFloat(fields.nextToken());
        return sum + Long.parseLong(fields.nextToken());
    }

    long round() {
        Random random = new Random(23);
        long sum = 0;
        for (int i = 0; i < lines; i++) sum = sum * 31 + read(write(random, i));
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        Invoices kernel = new Invoices(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
