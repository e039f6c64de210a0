import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import sun.misc.Unsafe;

/** What a random program works on. members.cc lists the members for the generator of dex. */
public abstract class RandomProgram {
  static final Unsafe UNSAFE = findUnsafe();
  static final long BYTES = Unsafe.ARRAY_BYTE_BASE_OFFSET;

  int[] ints;
  int[] others;
  long[] longs;
  float[] floats;
  double[] doubles;
  boolean[] flags;
  byte[] bytes;
  char[] chars;
  short[] shorts;
  Box[] boxes;
  ByteBuffer view;
  Box shared;
  Object thing;
  Integer boxed;
  int count;

  /** The long loops run about n times. */
  abstract long run(int a, int b, long x, double y, Box p, int n);

  private static Unsafe findUnsafe() {
    try {
      Field field = Unsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      return (Unsafe) field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  static CallSite link(MethodHandles.Lookup lookup, String name, MethodType type, MethodHandle target) {
    return new ConstantCallSite(target);
  }

  final void note(Throwable caught) {
    if (caught instanceof Error error) throw error;
    count = count * 31 + caught.getClass().getName().length() + (caught instanceof Trouble t ? t.code : 0);
  }

  int tally(int value) { return count += value; }

  int tally(long first, int second, long third) { return count += blend(count, first, third, second); }

  static int blend(int a, int b) { return a * 3 - b; }

  static int blend(int a, long x, long y, int b) { return (int) (x >> a ^ y) + b; }

  void shift(int from, int to) { System.arraycopy(ints, from & 15, others, to & 15, 20); }

  // These reach the bytes at any alignment, and are small enough to be inlined without a profile.
  short rawShort(int at) { return UNSAFE.getShort(bytes, BYTES + (at & 31)); }
  int rawInt(int at) { return UNSAFE.getInt(bytes, BYTES + (at & 31)); }
  long rawLong(int at) { return UNSAFE.getLong(bytes, BYTES + (at & 31)); }
  float rawFloat(int at) { return UNSAFE.getFloat(bytes, BYTES + (at & 31)); }
  double rawDouble(int at) { return UNSAFE.getDouble(bytes, BYTES + (at & 31)); }
  void putRaw(int at, short value) { UNSAFE.putShort(bytes, BYTES + (at & 31), value); }
  void putRaw(int at, int value) { UNSAFE.putInt(bytes, BYTES + (at & 31), value); }
  void putRaw(int at, long value) { UNSAFE.putLong(bytes, BYTES + (at & 31), value); }
  void putRawDouble(int at, long value) { UNSAFE.putDouble(bytes, BYTES + (at & 31), value); }
  int viewInt(int at) { return view.getInt(at & 63); }
  long viewLong(int at) { return view.getLong(at & 63); }
  double viewDouble(int at) { return view.getDouble(at & 63); }
  void putView(int at, int value) { view.putInt(at & 63, value); }
  void putView(int at, long value) { view.putLong(at & 63, value); }

  static int describe(Object value) {
    if (value instanceof Box box) return box.a;
    if (value instanceof Integer number) return number;
    if (value instanceof String text) return text.length();
    if (value instanceof MethodType type) return type.parameterCount();
    if (value instanceof int[] array) return array.length;
    return value == null ? -1 : value == Box.class ? -2 : -3;
  }

  static long mix(long digest, long value) { return digest * 31 + value; }
  static long mix(long digest, int value) { return digest * 31 + value; }
  static long mix(long digest, float value) { return digest * 31 + Float.floatToIntBits(value); }
  static long mix(long digest, double value) { return digest * 31 + Double.doubleToLongBits(value); }
  static long mix(long digest, Box value) { return digest * 31 + (value == null ? 0 : value.a ^ value.b); }
  static long mix(long digest, Integer value) { return digest * 31 + value; }
  static long mix(long digest, Object value) { return digest * 31 + describe(value); }
}

interface Weighable {
  int weight();

  default int twice() { return 2 * weight(); }
}

class Box implements Weighable {
  int a;
  int b;
  long wide;
  float ratio;
  double mass;
  byte small;
  char letter;
  volatile int flag;
  volatile long stamp;
  Box next;

  Box(int a, int b) {
    this.a = a;
    this.b = b;
  }

  @Override
  public int weight() { return a + b; }

  boolean holds(int value) { return a == value || (b > value && small != 3); }

  Box find(int value) { return (a & 3) == (value & 3) ? this : next; }

  synchronized void add(long value) { wide += value; }
}

final class HeavyBox extends Box {
  HeavyBox(int a, int b) { super(a, b); }

  @Override
  public int weight() { return a * 31 - b; }
}

final class Trouble extends RuntimeException {
  final int code;

  Trouble(int a, int b) {
    super(null, null, false, false);
    code = a - b;
  }
}
