// OPTIONS: -Xcompiler-option wait
// Methods that are called once and are compiled in the middle of a loop.
import java.lang.ref.WeakReference;

public class OnStackReplacement {
  static final int LONG = 200_000;

  static String carriesEveryKind() {
    int i = 1;
    long l = 1L << 40;
    float f = 0.5f;
    double d = 0.25;
    Object untouched = "kept";
    int[] last = null;
    for (int n = 0; n < LONG; n++) {
      i = i * 31 + n;
      l += i;
      f = -f;
      d += f * n;
      last = new int[] {n};
    }
    return i + " " + l + " " + f + " " + d + " " + untouched + " " + last[0];
  }

  static double nested() {
    double sum = 0;
    for (int a = 0; a < 60; a++) {
      for (int b = 0; b < 60; b++) {
        int c = 0;
        do {
          sum += a ^ b ^ c;
        } while (++c < 60);
      }
    }
    return sum;
  }

  static synchronized long holdsLocks(Object lock, int divisor) {
    long sum = 0;
    synchronized (lock) {
      for (int n = 0; n < LONG; n++) sum += n;
      if (!Thread.holdsLock(lock) || !Thread.holdsLock(OnStackReplacement.class)) return -1;
      return sum / divisor;
    }
  }

  static boolean dropsDeadObject() {
    int[] box = {1};
    WeakReference<int[]> weak = new WeakReference<>(box);
    for (int n = 0; n < LONG; n++) box[0] += n;
    box = null;
    System.gc();
    return weak.get() == null;
  }

  static int appearsOnce() {
    int frames = 0;
    for (int n = 1; n <= LONG; n++) {
      if (n % 1000 == 0) frames = new Throwable().getStackTrace().length;
    }
    return frames;
  }

  public static void main(String[] args) {
    System.out.println(carriesEveryKind());
    System.out.println(nested());
    Object lock = new Object();
    System.out.println(holdsLocks(lock, 2));
    try {
      holdsLocks(lock, 0);
    } catch (ArithmeticException e) {
      System.out.println(e.getMessage());
    }
    System.out.println(Thread.holdsLock(lock) + " " + Thread.holdsLock(OnStackReplacement.class));
    System.out.println(dropsDeadObject());
    System.out.println(appearsOnce());
  }
}
