import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import sun.misc.Unsafe;

/** What random programs work on, and the calls that first train their methods and then surprise them. */
public abstract class RandomDriver {
  static class Box {
    int a;
    int b;
    long wide;
    byte small;
    Box next;

    Box(int a, int b) {
      this.a = a;
      this.b = b;
    }

    int weight() {
      return a + b;
    }

    boolean holds(int value) {
      return a == value || (b > value && small != 3);
    }

    Box find(int value) {
      return (a & 3) == (value & 3) ? this : next;
    }
  }

  static final class HeavyBox extends Box {
    HeavyBox(int a, int b) {
      super(a, b);
    }

    @Override
    int weight() {
      return a * 31 - b;
    }
  }

  private static final int GENTLE_CALLS = 40;
  private static final int ROUGH_CALLS = 40;
  private static final int[] EDGES = {
    0, 1, -1, 2, 7, 31, 32, 64, 255, -128, 65536, Integer.MAX_VALUE, Integer.MAX_VALUE - 3, Integer.MIN_VALUE,
    Integer.MIN_VALUE + 2
  };

  static final Unsafe UNSAFE = findUnsafe();
  static final long BYTES = Unsafe.ARRAY_BYTE_BASE_OFFSET;

  int[] ints;
  int[] others;
  byte[] bytes;
  ByteBuffer view;
  short[] shorts;
  char[] chars;
  long[] longs;
  float[] floats;
  double[] doubles;
  Box shared;
  int count;

  abstract long call(int method, int a, int b, long x, int n, Box p);

  private static Unsafe findUnsafe() {
    try {
      Field field = Unsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      return (Unsafe) field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  private void refill(Random random, boolean rough) {
    int length = 70 + random.nextInt(80);
    ints = random.ints(rough && random.nextInt(4) == 0 ? random.nextInt(70) : length).toArray();
    others = rough && random.nextInt(3) == 0 ? ints : random.ints(length, -9, 99).toArray();
    longs = random.longs(length).toArray();
    doubles = random.doubles(length, -8, 8).toArray();
    bytes = new byte[length];
    random.nextBytes(bytes);
    view = ByteBuffer.wrap(bytes).order(length % 2 == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    shorts = new short[length];
    chars = new char[length];
    floats = new float[length];
    for (int i = 0; i < length; i++) {
      shorts[i] = (short) longs[i];
      chars[i] = (char) (longs[i] >> 16);
      floats[i] = (float) doubles[i];
    }
    if (rough && random.nextInt(6) == 0) others = null;
    shared = new Box(random.nextInt(), random.nextInt(9));
    shared.next = new Box(1, 2);
  }

  private long digest() {
    return Arrays.deepHashCode(new Object[] {ints, others, bytes, shorts, chars, longs, floats, doubles}) * 31L
        + (shared == null ? 0 : shared.weight() + shared.wide + shared.small) + count;
  }

  private static int pick(Random random, boolean rough) {
    return rough && random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : 1 + random.nextInt(40);
  }

  /** Prints a line for each method. */
  void run(int methods) {
    for (int method = 0; method < methods; method++) {
      Random random = new Random(method);
      long hash = 0;
      for (int i = 0; i < GENTLE_CALLS + ROUGH_CALLS; i++) {
        boolean rough = i >= GENTLE_CALLS;
        if (i % 4 == 0) refill(random, rough);
        int kind = rough ? random.nextInt(8) : 7;
        Box p = kind == 0 ? null : kind == 1 ? shared : kind == 2 ? new HeavyBox(i, 5) : new Box(i, 3);
        int n = rough ? random.nextInt(160) - 5 : 60;
        try {
          hash += call(method, pick(random, rough), pick(random, rough), random.nextLong() >> i, n, p);
        } catch (RuntimeException e) {
          hash += e.getClass().getName().length();
        }
        hash = hash * 31 + digest();
      }
      System.out.println("m" + method + " " + hash);
    }
  }
}
