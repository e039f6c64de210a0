import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;

/** Packs text with a sliding dictionary and an adaptive range coder, and unpacks the first stage again. */
public final class Compressor {
    private static final int WINDOW = 1 << 15, MIN_MATCH = 4, MAX_MATCH = 130;

    static final class RangeCoder {
        final short[] odds = new short[256 * 256];
        final ByteArrayOutputStream out = new ByteArrayOutputStream();
        int low, high = -1;

        RangeCoder() { Arrays.fill(odds, (short) 2048); }

        void putBit(int context, int bit) {
            int middle = low + (int) ((high - low & 0xffffffffL) * odds[context] >>> 12);
            if (bit != 0) {
                high = middle;
                odds[context] += 4096 - odds[context] >> 5;
            } else {
                low = middle + 1;
                odds[context] -= odds[context] >> 5;
            }
            for (; (low ^ high) >>> 24 == 0; low <<= 8, high = high << 8 | 255) out.write(high >>> 24);
        }

        void putByte(int previous, int value) {
            for (int i = 7, prefix = 1; i >= 0; i--) {
                int bit = value >> i & 1;
                putBit(previous << 8 | prefix, bit);
                prefix = prefix << 1 | bit;
            }
        }
    }

    private final byte[] text;

    Compressor(int scale) {
        Random random = new Random(17);
        byte[][] words = new byte[2000][];
        for (int i = 0; i < words.length; i++) {
            words[i] = new byte[2 + random.nextInt(9)];
            for (int j = 1; j < words[i].length; j++) words[i][j] = (byte) ('a' + random.nextInt(26));
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        while (out.size() < 6000 * scale) out.writeBytes(words[random.nextInt(1 + random.nextInt(words.length))]);
        text = out.toByteArray();
    }

    private static byte[] pack(byte[] in) {
        int[] head = new int[1 << 14], chain = new int[WINDOW];
        Arrays.fill(head, -WINDOW);
        byte[] out = new byte[in.length];
        int size = 0;
        for (int at = 0; at < in.length; ) {
            int length = 0, back = 0;
            if (at + MIN_MATCH <= in.length) {
                int hash = (in[at] | in[at + 1] << 8 | in[at + 2] << 16 | in[at + 3] << 24) * 0x9e3779b1 >>> 18;
                for (int old = head[hash], tries = 16; at - old < WINDOW && tries > 0; old = chain[old % WINDOW], tries--) {
                    int same = 0;
                    while (same < MAX_MATCH && at + same < in.length && in[old + same] == in[at + same]) same++;
                    if (same <= length) continue;
                    length = same;
                    back = at - old;
                }
                chain[at % WINDOW] = head[hash];
                head[hash] = at;
            }
            if (length < MIN_MATCH) {
                out[size++] = in[at++];
                continue;
            }
            out[size++] = (byte) (0x80 | length - MIN_MATCH);
            out[size++] = (byte) (back >> 8);
            out[size++] = (byte) back;
            at += length;
        }
        return Arrays.copyOf(out, size);
    }

    private static byte[] unpack(byte[] in, int length) {
        byte[] out = new byte[length];
        for (int at = 0, size = 0; at < in.length; ) {
            byte token = in[at++];
            if (token >= 0) {
                out[size++] = token;
                continue;
            }
            int back = in[at++] << 8 | in[at++] & 255;
            for (int n = (token & 0x7f) + MIN_MATCH; n > 0; n--, size++) out[size] = out[size - back];
        }
        return out;
    }

    long round() {
        byte[] packed = pack(text);
        if (!Arrays.equals(unpack(packed, text.length), text)) throw new IllegalStateException("damaged");
        RangeCoder coder = new RangeCoder();
        for (int i = 1; i < packed.length; i++) coder.putByte(packed[i - 1] & 255, packed[i] & 255);
        return Arrays.hashCode(coder.out.toByteArray());
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        Compressor kernel = new Compressor(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
