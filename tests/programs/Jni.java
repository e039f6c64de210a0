import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Calls to and from a C library, through each family of JNI's functions. */
public class Jni {
  static class Base {
    String name() { return "base"; }
  }

  static class Derived extends Base {
    boolean z;
    byte b;
    char c;
    short s;
    int i;
    long j;
    float f;
    double d;
    Object l;
    static long total;

    Derived(int i) { this.i = i; }

    @Override String name() { return "derived"; }

    static String mix(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object l) {
      return z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + l;
    }
  }

  static native double sum(byte b, double d, int i, float f, long j, short s, char c, boolean z, int i2, long j2);
  static native long overloaded(int value);
  static native long overloaded(long value, int[] more);
  static native byte narrow_é(int value);
  static native int registered();
  static native void missing(String text);
  static native String callBack(int form);
  static native String names(Base object);
  static native Derived fill();
  static native String reverse(String text);
  static native int utfLength(String text);
  static native int[] arrays(int[] values, byte[] critical);
  static native void badRegion(int[] values);
  static native void badStore(Object[] array);
  static native String catchAndDescribe(Runnable task);
  static native void fail(String message);
  static native Object references(Object value);
  static native void watch(Object value);
  static native boolean isWatchedDead();
  static native ByteBuffer buffer();
  static native Object roundTrip(Object member);
  static native void onNativeThread(Runnable task);
  synchronized native boolean isLocked();

  static boolean holds(Object lock) { return Thread.holdsLock(lock); }

  static void expectFailure(Runnable task) {
    try {
      task.run();
      System.out.println("no failure");
    } catch (RuntimeException | LinkageError e) {
      System.out.println(e.getClass().getName());
    }
  }

  public static void main(String[] args) throws Exception {
    System.loadLibrary("Jni");
    System.out.println(sum((byte) -1, 0.5, -20, 0.25f, 1L << 40, (short) -300, '\uffff', true, 7, -2));
    System.out.println(overloaded(-3) + " " + overloaded(1L << 33, new int[2]) + " " + narrow_é(0x1ff));
    System.out.println(registered() + " " + new Jni().isLocked());
    expectFailure(() -> missing(""));

    for (int form = 0; form < 3; form++) System.out.println(callBack(form));
    System.out.println(names(new Derived(0)));
    Derived o = fill();
    System.out.println(Derived.mix(o.z, o.b, o.c, o.s, o.i, o.j, o.f, o.d, o.l) + " " + Derived.total);

    System.out.println(reverse("a\u00e9\u20ac").equals("\u20ac\u00e9a") + " " + utfLength("a\0\u00e9\ud83d\ude00"));
    int[] values = {1, 2, 3, 4};
    byte[] critical = new byte[3];
    System.out.println(Arrays.toString(arrays(values, critical)) + Arrays.toString(values) + Arrays.toString(critical));
    expectFailure(() -> badRegion(values));
    expectFailure(() -> badStore(new Integer[1]));

    System.out.println(catchAndDescribe(() -> { throw new IllegalStateException("from Java"); }));
    try {
      fail("from C");
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage() + " in " + e.getStackTrace()[0]);
    }

    System.out.println(references(new StringBuilder("kept")));
    Object watched = new Object();
    WeakReference<Object> weak = new WeakReference<>(watched);
    watch(watched);
    System.gc();
    System.out.println(isWatchedDead() + " " + (weak.get() == watched));
    watched = null;
    System.gc();
    System.out.println(isWatchedDead());

    ByteBuffer buffer = buffer();
    System.out.println(buffer.isDirect() + " " + buffer.capacity() + " " + (char) buffer.get(1));
    Method method = Derived.class.getDeclaredMethod("name");
    Field field = Derived.class.getDeclaredField("j");
    System.out.println(roundTrip(method).equals(method) + " " + roundTrip(field).equals(field));
    onNativeThread(() -> System.out.println(Thread.currentThread().getName() + " " + Thread.currentThread().isDaemon()));
  }
}
