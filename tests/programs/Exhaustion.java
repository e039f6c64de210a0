// OPTIONS: -Xmx16m -XX:MaxMetaspaceSize=48m --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Opcodes;

/** Runs out of stack, of metadata space, and of heap while frames are deoptimized, and goes on each time. */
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

  static class Bottom {
    void reach() {}
  }

  static class HungryBottom extends Bottom {
    @Override
    void reach() {
      fillHeap();
      isFull = true;
    }
  }

  static final int DEPTH = 4000;
  static final Object[] cellsByDepth = new Object[DEPTH];
  static Bottom bottom = new Bottom();
  static boolean isFull;
  static int handlersRun;

  /** No frame has its arrays until it finds that the heap is full, and then they all stay. */
  static void keepOnTheWayUp(int depth) {
    long[][] cells = {new long[16], new long[16], new long[16], new long[16]};
    try {
      if (depth == 0) bottom.reach(); else keepOnTheWayUp(depth - 1);
      if (isFull) cellsByDepth[depth] = cells;
    } finally {
      handlersRun++;
    }
  }

  static void deepHeap() {
    for (int i = 0; i < 20_000; i++) keepOnTheWayUp(10);
    bottom = new HungryBottom();
    handlersRun = 0;
    keepOnTheWayUp(DEPTH - 1);
    hoard = null;
    Arrays.fill(cellsByDepth, null);
    System.out.println("deep heap: " + handlersRun + " handlers ran");
  }

  static class Definer extends ClassLoader {
    Class<?> define(byte[] file) {
      return defineClass(null, file, 0, file.length);
    }
  }

  /** Its class takes much metadata and little heap. */
  static byte[] wideClass() {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, 0, "Wide", null, "java/lang/Object", null);
    for (int i = 0; i < 2000; i++) writer.visitMethod(Opcodes.ACC_NATIVE, "m" + i, "()V", null, null);
    return writer.toByteArray();
  }

  static void metadata() {
    byte[] file = wideClass();
    List<Class<?>> classes = new ArrayList<>();
    try {
      for (;;) classes.add(new Definer().define(file));
    } catch (OutOfMemoryError e) {
      int fitted = classes.size();
      classes.clear();
      for (int i = 0; i < fitted + 10; i++) new Definer().define(file);
      System.out.println("metadata: " + e.getMessage()
          + ", and room again once " + (fitted > 10 ? "many" : "few") + " died");
    }
  }

  public static void main(String[] args) {
    stack();
    metadata();
    heap();
    deepHeap();
  }
}
