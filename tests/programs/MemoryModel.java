// Litmus tests: threads run through an array of cells in step, and no cell may end in a state that Java forbids.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Predicate;

public class MemoryModel {
  static final int ROUNDS = 12;
  static final int CELLS = 2048;
  static final int CELLS_PER_STEP = 8;
  // A thread that has no processor is not waited for long.
  static final long PATIENCE_NANOS = 500_000;

  static final VarHandle X = handle("x", int.class);
  static final VarHandle Y = handle("y", int.class);
  static final VarHandle WIDE = handle("wide", long.class);

  static final class Frozen {
    final int number;
    final int[] array;

    Frozen(int number) {
      this.number = number;
      array = new int[] {number};
    }
  }

  static final class Cell {
    int x, y;
    volatile int volatileX, volatileY;
    long wide;
    volatile long volatileWide;
    volatile double volatileReal;
    byte left, right;
    final byte[] bytes = new byte[2];
    Frozen frozen;
    Object object;
    // What the threads saw.
    int a, b, c, d;
  }

  interface Actor {
    void act(Cell cell);
  }

  static VarHandle handle(String name, Class<?> type) {
    try {
      return MethodHandles.lookup().findVarHandle(Cell.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  static void walk(Cell[] cells, Actor actor, AtomicIntegerArray progress, int self) {
    int neighbour = (self + 1) % progress.length();
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    for (int i = 0; i < cells.length; i++) {
      if (i % CELLS_PER_STEP == 0) {
        int step = progress.incrementAndGet(self);
        for (int spins = 1; progress.get(neighbour) < step; spins++) {
          if (spins % 16 == 0 && System.nanoTime() - deadline > 0) break;
        }
      }
      actor.act(cells[i]);
    }
  }

  static void litmus(String name, Predicate<Cell> isForbidden, Actor... actors) throws InterruptedException {
    Cell[] cells = new Cell[CELLS];
    int[] forbidden = {0};
    Runnable judgeAndRenew = () -> {
      for (int i = 0; i < CELLS; i++) {
        if (cells[i] != null && isForbidden.test(cells[i])) forbidden[0]++;
        cells[i] = new Cell();
      }
    };
    CyclicBarrier barrier = new CyclicBarrier(actors.length, judgeAndRenew);
    AtomicIntegerArray progress = new AtomicIntegerArray(actors.length);
    Thread[] threads = new Thread[actors.length];
    for (int i = 0; i < actors.length; i++) {
      int self = i;
      threads[i] = new Thread(() -> {
        try {
          for (int round = 0; round < ROUNDS; round++) {
            barrier.await();
            walk(cells, actors[self], progress, self);
          }
        } catch (Exception | Error e) {
          e.printStackTrace();
          System.exit(1);
        }
      });
      threads[i].start();
    }
    for (Thread thread : threads) thread.join();
    judgeAndRenew.run();
    System.out.println(name + ": " + forbidden[0] + " forbidden");
  }

  static int isTorn(long value) {
    return value != 0 && value != -1 ? 1 : 0;
  }

  static final boolean IS_EMULATED_ARM64 =
      System.getProperty("os.arch").equals("aarch64") && System.getenv().getOrDefault("HEXART_LAUNCHER", "").contains("qemu");

  // QEMU lets an ldar pass an earlier stlr, which the architecture forbids. So there these two tests prove nothing, and
  // only arm64_memory_model.ir shows that the instructions are right.
  static void mendEmulator() {
    if (IS_EMULATED_ARM64) VarHandle.fullFence();
  }

  static void storeBuffering() throws InterruptedException {
    Predicate<Cell> bothMissed = it -> it.a == 0 && it.b == 0;
    litmus("store buffering, volatile", bothMissed,
        it -> { it.volatileX = 1; mendEmulator(); it.a = it.volatileY; },
        it -> { it.volatileY = 1; mendEmulator(); it.b = it.volatileX; });
    litmus("store buffering, volatile long and VarHandle", bothMissed,
        it -> { it.volatileWide = 1; mendEmulator(); it.a = (int) Y.getVolatile(it); },
        it -> { Y.setVolatile(it, 1); mendEmulator(); it.b = (int) it.volatileWide; });
    litmus("store buffering, full fence", bothMissed,
        it -> { X.setOpaque(it, 1); VarHandle.fullFence(); it.a = (int) Y.getOpaque(it); },
        it -> { Y.setOpaque(it, 1); VarHandle.fullFence(); it.b = (int) X.getOpaque(it); });
  }

  // The reader loads the data first too, which tempts a compiler to reuse that value.
  static void messagePassing() throws InterruptedException {
    Predicate<Cell> flagWithoutData = it -> it.a == 1 && it.b == 0;
    litmus("message passing, volatile", flagWithoutData,
        it -> { it.x = 1; it.volatileY = 1; },
        it -> { it.c = it.x; it.a = it.volatileY; it.b = it.x; });
    litmus("message passing, release and acquire", flagWithoutData,
        it -> { it.x = 1; Y.setRelease(it, 1); },
        it -> { it.c = it.x; it.a = (int) Y.getAcquire(it); it.b = it.x; });
    litmus("message passing, lock", flagWithoutData,
        it -> { it.x = 1; synchronized (it) { it.y = 1; } },
        it -> { it.c = it.x; synchronized (it) { it.a = it.y; } it.b = it.x; });
  }

  static void ordering() throws InterruptedException {
    litmus("independent reads of independent writes", it -> it.a == 1 && it.b == 0 && it.c == 1 && it.d == 0,
        it -> it.volatileX = 1,
        it -> it.volatileY = 1,
        it -> { it.a = it.volatileX; it.b = it.volatileY; },
        it -> { it.c = it.volatileY; it.d = it.volatileX; });
    litmus("coherence, opaque", it -> it.a > it.b,
        it -> { X.setOpaque(it, 1); X.setOpaque(it, 2); },
        it -> { it.a = (int) X.getOpaque(it); it.b = (int) X.getOpaque(it); });
  }

  static void publication() throws InterruptedException {
    litmus("final fields", it -> it.a == 1,
        it -> it.frozen = new Frozen(7),
        it -> { Frozen seen = it.frozen; if (seen != null && seen.number + seen.array[0] != 14) it.a = 1; });
    litmus("an array's class and length", it -> it.a == 1,
        it -> it.object = new long[3],
        it -> { Object seen = it.object; if (seen != null && ((long[]) seen).length != 3) it.a = 1; });
  }

  static void atomicity() throws InterruptedException {
    litmus("word tearing", it -> it.left + it.right + it.bytes[0] + it.bytes[1] != 4,
        it -> { it.left++; it.bytes[0]++; },
        it -> { it.right++; it.bytes[1]++; });
    litmus("halves of volatile and opaque values", it -> it.a != 0,
        it -> { it.volatileWide = -1; it.volatileReal = 0.1; WIDE.setOpaque(it, -1L); },
        it -> {
          double real = it.volatileReal;
          it.a = isTorn(it.volatileWide) + isTorn((long) WIDE.getOpaque(it)) + (real != 0 && real != 0.1 ? 1 : 0);
        });
    litmus("atomic updates", it -> it.wide != 0x1_0000_0000L || it.a + it.b != 1,
        it -> { WIDE.getAndAdd(it, 0xffff_ffffL); if (X.compareAndSet(it, 0, 1)) it.a = 1; },
        it -> { WIDE.getAndAdd(it, 1L); if (X.compareAndSet(it, 0, 2)) it.b = 1; });
  }

  // A compiler that took the load out of the loop would spin for ever.
  static void progress() throws InterruptedException {
    Cell cell = new Cell();
    Thread spinner = new Thread(() -> {
      for (int spins = 0; (int) X.getOpaque(cell) == 0; spins++) {
        if (spins == 100_000) cell.volatileY = 1;
      }
    });
    spinner.start();
    while (cell.volatileY == 0) Thread.sleep(1);
    Thread.sleep(10);
    X.setOpaque(cell, 1);
    spinner.join();
    System.out.println("an opaque store is seen");
  }

  public static void main(String[] args) throws InterruptedException {
    storeBuffering();
    messagePassing();
    ordering();
    publication();
    atomicity();
    progress();
  }
}
