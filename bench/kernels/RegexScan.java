import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches, splits and rewrites the lines of a web server's log with regular expressions. */
public final class RegexScan {
    private static final Pattern LINE = Pattern.compile(
            "^(\\d{1,3}(?:\\.\\d{1,3}){3}) (\\S+) \\[([^\\]]+)] \"(GET|POST|PUT) (/[\\w/.-]*)(?:\\?(.*?))?\" (\\d{3})$");
    private static final Pattern MAIL = Pattern.compile("[a-z0-9._]+@[a-z]+\\.(?:com|org)", Pattern.CASE_INSENSITIVE);
    private static final Pattern SEPARATOR = Pattern.compile("[&=]");
    private static final Pattern NUMBER = Pattern.compile("\\b\\d+\\b");
    private static final String[] WORDS = {"alpha", "Bravo", "charlie", "delta", "Echo", "foxtrot", "golf", "hotel"};

    private final String[] lines;

    RegexScan(int scale) {
        Random random = new Random(7);
        lines = new String[60 * scale];
        for (int i = 0; i < lines.length; i++) {
            lines[i] = "10." + random.nextInt(256) + "." + random.nextInt(256) + ".7 " + word(random) + "@example.org ["
                    + random.nextInt(28) + "/Mar/2021:10:" + random.nextInt(60) + "] \"" + (i % 5 == 0 ? "POST" : "GET")
                    + " /" + word(random) + "/" + word(random) + ".html"
                    + (i % 3 == 0 ? "" : "?id=" + random.nextInt(9999) + "&name=" + word(random)) + "\" 200";
        }
    }

    private static String word(Random random) { return WORDS[random.nextInt(WORDS.length)]; }

    long round() {
        long sum = 0;
        for (String line : lines) {
            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) throw new IllegalStateException(line);
            sum = sum * 31 + parts.group(5).hashCode();
            if (parts.group(6) != null) sum += SEPARATOR.split(parts.group(6)).length;
            for (Matcher mail = MAIL.matcher(line); mail.find(); ) sum += mail.end();
            sum += NUMBER.matcher(line).replaceAll("#").length();
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        RegexScan kernel = new RegexScan(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
