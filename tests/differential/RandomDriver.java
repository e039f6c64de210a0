import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.CRC32;
import sun.misc.Unsafe;

/**
 * Usage: RandomDriver FIRST LAST. First trains each of the programs P{FIRST} to P{LAST} and then surprises it, and
 * prints a digest of all that it did. With -Dgentle=true there are no surprises.
 */
public final class RandomDriver {
  // More than the compiler wants to see before it leaves a path out.
  private static final int GENTLE_CALLS = 60;
  private static final int ROUGH_CALLS = 12;
  private static final int LONGEST = 88;
  private static final int[] EDGES = {
    0, 1, -1, 2, 7, 31, 32, 64, 255, -128, 65536, Integer.MAX_VALUE, Integer.MAX_VALUE - 3, Integer.MIN_VALUE,
    Integer.MIN_VALUE + 2
  };
  private static final double[] REAL_EDGES = {
    Double.NaN, Double.POSITIVE_INFINITY, -1e300, 1e19, -0x1p63, 0x1p31, -0.0, Double.MIN_VALUE, 0.5
  };

  // What each program's arrays start as.
  private static final int[] INTS = new Random(1).ints(LONGEST).toArray();
  private static final int[] SMALL_INTS = new Random(2).ints(LONGEST, -9, 99).toArray();
  private static final long[] LONGS = new Random(3).longs(LONGEST).toArray();
  private static final double[] DOUBLES = new Random(4).doubles(LONGEST, -8, 8).toArray();
  private static final float[] FLOATS = new float[LONGEST];
  private static final boolean[] FLAGS = new boolean[LONGEST];
  private static final byte[] BYTES = new byte[LONGEST];
  private static final char[] CHARS = new char[LONGEST];
  private static final short[] SHORTS = new short[LONGEST];

  static {
    for (int i = 0; i < LONGEST; i++) {
      FLOATS[i] = (float) DOUBLES[i];
      FLAGS[i] = LONGS[i] < 0;
      BYTES[i] = (byte) LONGS[i];
      CHARS[i] = (char) (LONGS[i] >> 8);
      SHORTS[i] = (short) (LONGS[i] >> 24);
    }
  }

  private final RandomProgram program;
  private final CRC32 checksum = new CRC32();
  private final byte[] buffer = new byte[8 * LONGEST];
  private long dice;
  private long digest;

  private RandomDriver(int seed) throws ReflectiveOperationException {
    program = (RandomProgram) Class.forName("P".concat(Integer.toString(seed))).getConstructor().newInstance();
    dice = seed;
  }

  private long roll() {
    dice = dice * 6364136223846793005L + 1442695040888963407L;
    return dice ^ dice >>> 29;
  }

  private int below(int bound) { return (int) (roll() >>> 33) % bound; }

  private void refill(boolean rough) {
    int length = LONGEST - below(17);
    RandomProgram it = program;
    it.ints = Arrays.copyOf(INTS, rough && below(4) == 0 ? below(72) : length);
    it.others = Arrays.copyOf(SMALL_INTS, length);
    if (rough) it.others = below(6) == 0 ? null : below(2) == 0 ? it.ints : INTS.clone();
    it.longs = Arrays.copyOf(LONGS, length);
    it.doubles = Arrays.copyOf(DOUBLES, length);
    it.floats = Arrays.copyOf(FLOATS, length);
    it.flags = Arrays.copyOf(FLAGS, length);
    it.bytes = Arrays.copyOf(BYTES, length);
    it.chars = Arrays.copyOf(CHARS, length);
    it.shorts = Arrays.copyOf(SHORTS, length);
    it.view = ByteBuffer.wrap(it.bytes).order(length % 2 == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    it.shared = new Box((int) roll(), below(9));
    it.shared.next = new Box(1, 2);
    it.thing = it.shared;
    it.boxed = length;
    boolean heavy = rough && below(3) == 0;
    it.boxes = heavy ? new HeavyBox[length] : new Box[length];
    Arrays.fill(it.boxes, heavy ? new HeavyBox(3, 4) : it.shared.next);
    for (int i = 0; rough && i < 4; i++) {
      int at = below(32);
      it.floats[at] = (float) (it.doubles[at] = REAL_EDGES[below(REAL_EDGES.length)]);
      it.longs[at] = (long) it.doubles[at];
    }
  }

  // The interpreter would spend most of a test on hashing these element by element.
  private void absorb(Object array, int bytes) {
    RandomProgram.UNSAFE.copyMemory(
        array, RandomProgram.UNSAFE.arrayBaseOffset(array.getClass()), buffer, Unsafe.ARRAY_BYTE_BASE_OFFSET, bytes);
    checksum.update(buffer, 0, bytes);
  }

  private void absorb(Box box) {
    if (box == null) return;
    long sum = (((box.a * 31L + box.b) * 31 + box.wide) * 31 + box.small) * 31 + box.letter + box.flag + box.stamp;
    digest = digest * 31 + RandomProgram.mix(RandomProgram.mix(sum, box.ratio), box.mass);
  }

  private void absorbFields() {
    RandomProgram it = program;
    // Machines differ in the bits of the NaNs that they make.
    for (int i = 0; i < it.floats.length; i++) {
      if (it.floats[i] != it.floats[i]) it.floats[i] = Float.NaN;
      if (it.doubles[i] != it.doubles[i]) it.doubles[i] = Double.NaN;
    }
    if (it.ints != null) absorb(it.ints, 4 * it.ints.length);
    if (it.others != null) absorb(it.others, 4 * it.others.length);
    absorb(it.longs, 8 * it.longs.length);
    absorb(it.doubles, 8 * it.doubles.length);
    absorb(it.floats, 4 * it.floats.length);
    absorb(it.flags, it.flags.length);
    absorb(it.bytes, it.bytes.length);
    absorb(it.chars, 2 * it.chars.length);
    absorb(it.shorts, 2 * it.shorts.length);
    for (int i = 0; i < 4; i++) absorb(it.boxes[i]);
    absorb(it.shared);
    digest = RandomProgram.mix(RandomProgram.mix(digest, it.thing), it.boxed);
  }

  private int integer(boolean rough) { return rough && below(2) == 0 ? EDGES[below(EDGES.length)] : 1 + below(40); }

  private void call(boolean rough) {
    int kind = rough ? below(8) : 7;
    Box p = kind == 0 ? null : kind == 1 ? program.shared : kind == 2 ? new HeavyBox(kind, 5) : new Box(below(9), 3);
    double y = rough ? REAL_EDGES[below(REAL_EDGES.length)] : DOUBLES[below(LONGEST)];
    int n = rough ? below(110) - 5 : 8 + below(12);
    try {
      digest += program.run(integer(rough), integer(rough), roll() >> below(64), y, p, n);
    } catch (RuntimeException e) {
      program.note(e);
    }
    digest = digest * 31 + program.count;
    absorb(p);
  }

  private void calls(int count, int perFill, boolean rough) {
    for (int i = 0; i < count; i += perFill) {
      refill(rough);
      for (int k = 0; k < perFill; k++) call(rough);
      absorbFields();
    }
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    for (int seed = Integer.parseInt(args[0]); seed <= Integer.parseInt(args[1]); seed++) {
      RandomDriver driver = new RandomDriver(seed);
      driver.calls(GENTLE_CALLS, 20, false);
      if (!Boolean.getBoolean("gentle")) driver.calls(ROUGH_CALLS, 3, true);
      System.out.println(driver.digest * 31 + driver.checksum.getValue());
    }
  }
}
