import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Random;

/** Writes and reads binary records through heap and direct buffers, array views and the UTF-8 coder. */
public final class WireFormat {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final String[] NAMES = {
        "temperature", "Gr\u00f6\u00dfe des Fensters", "relative humidity of the air", "\u6e29\u5ea6 sensor", "wind"};

    record Reading(int id, long time, double value, short flags, String name) {}

    private final Reading[] readings = new Reading[2000];
    private final ByteBuffer heap = ByteBuffer.allocate(1 << 17);
    private final ByteBuffer direct = ByteBuffer.allocateDirect(1 << 17).order(ByteOrder.LITTLE_ENDIAN);
    private final int passes;

    WireFormat(int scale) {
        passes = scale;
        Random random = new Random(9);
        for (int i = 0; i < readings.length; i++) {
            readings[i] = new Reading(random.nextInt(1 << i % 30), random.nextLong(), random.nextDouble(), (short) i,
                                      NAMES[random.nextInt(NAMES.length)]);
        }
    }

    private static void putVarint(ByteBuffer buffer, int value) {
        for (; value >= 0x80; value >>>= 7) buffer.put((byte) (value | 0x80));
        buffer.put((byte) value);
    }

    private static int getVarint(ByteBuffer buffer) {
        for (int value = 0, shift = 0; ; shift += 7) {
            byte next = buffer.get();
            value |= (next & 0x7f) << shift;
            if (next >= 0) return value;
        }
    }

    private long roundTrip(ByteBuffer buffer) {
        buffer.clear();
        for (Reading reading : readings) {
            putVarint(buffer, reading.id);
            byte[] name = reading.name.getBytes(StandardCharsets.UTF_8);
            buffer.putLong(reading.time).putDouble(reading.value).putShort(reading.flags).put((byte) name.length).put(name);
        }
        long sum = 0;
        byte[] name = new byte[64];
        for (buffer.flip(); buffer.hasRemaining(); ) {
            sum = sum * 31 + getVarint(buffer) + buffer.getLong() + (long) (buffer.getDouble() * 1e6) + buffer.getShort();
            int length = buffer.get();
            buffer.get(name, 0, length);
            sum += new String(name, 0, length, StandardCharsets.UTF_8).length();
        }
        return sum;
    }

    private static long mix(byte[] bytes, int length) {
        long hash = 0;
        for (int i = 0; i + Long.BYTES <= length; i += Long.BYTES) {
            hash = Long.rotateLeft(hash ^ (long) LONGS.get(bytes, i) * 0x9e3779b97f4a7c15L, 27);
        }
        return hash;
    }

    long round() {
        long sum = 0;
        for (int pass = 0; pass < passes; pass++) {
            sum += roundTrip(heap) + roundTrip(direct) + mix(heap.array(), heap.limit());
            CharBuffer text = StandardCharsets.ISO_8859_1.decode(heap.rewind().limit(8000));
            sum += StandardCharsets.UTF_8.decode(StandardCharsets.UTF_8.encode(text)).length();
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        WireFormat kernel = new WireFormat(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
