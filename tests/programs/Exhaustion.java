// OPTIONS: -Xmx16m

/** Runs out of stack, and of heap while a frame is deoptimized, and goes on each time. */
public class Exhaustion {
  static final Object LOCK = new Object();
  static Object[] hoard;
  static Object escaped;
  static int unwound;

  static int descend(int depth) {
    try {
      synchronized (LOCK) {
        return descend(depth + 1) + 1;
      }
    } finally {
      unwound = depth;
    }
  }

  static void stack() {
    for (int round = 0; round < 3; round++) {
      unwound = -1;
      try {
        descend(0);
      } catch (StackOverflowError e) {
        System.out.println("stack: unwound to " + unwound + ", locked " + Thread.holdsLock(LOCK));
      }
    }
  }

  record Pair(long first, long second) {}

  /** Compiled code allocates nothing, and leaves the rare path out. Taking that path must make the objects. */
  static long sum(long value, boolean rare) {
    try {
      synchronized (LOCK) {
        Pair pair = new Pair(value, 1);
        long[] cells = {value, 2};
        if (rare) escaped = new Object[] {pair, cells, new long[1000]};
        return pair.second() + cells[1];
      }
    } catch (OutOfMemoryError e) {
      return -1;
    }
  }

  static void fillHeap() {
    for (int length = 1 << 16; length > 0; length /= 4) {
      // Each failure frees a little room for handling it, so one is not enough.
      for (int failures = 0; failures < 3; ) {
        try {
          Object[] link = new Object[length];
          link[0] = hoard;
          hoard = link;
        } catch (OutOfMemoryError e) {
          failures++;
        }
      }
    }
  }

  static void heap() {
    for (int i = 0; i < 200_000; i++) sum(i, false);
    fillHeap();
    long result = sum(0, true);
    hoard = null;
    System.out.println("heap: handled " + (result == -1 || result == 3) + ", locked " + Thread.holdsLock(LOCK));
  }

  public static void main(String[] args) {
    stack();
    heap();
  }
}
