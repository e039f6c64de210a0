// OPTIONS: -Xjitthreshold:50
// Class initialization, compilation, invalidation, lock inflation, collection, unloading and thread exit, all at once.
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

public class Races {
  static final int ROUNDS = 12;
  static final int THREADS = 4;
  static final int STEPS = 1500;

  // Each round loads these anew, so that they are initialized, compiled and invalidated again.
  public static class Round implements IntConsumer, Runnable {
    static final AtomicInteger initializations = new AtomicInteger();

    static class Slow {
      static final int[] TABLE = new int[64];
      static int last;

      static {
        initializations.incrementAndGet();
        for (int i = 0; i < TABLE.length; i++) {
          TABLE[i] = last = i + 1;
          if (i % 16 == 0) Thread.yield();
        }
      }
    }

    static class Broken {
      static int value = fail();

      static int fail() {
        initializations.incrementAndGet();
        Thread.yield();
        throw new IllegalStateException();
      }
    }

    static class Base {
      int generation = 1;

      int generation() { return 1; }
    }

    static class Derived extends Base {
      Derived() { generation = 2; }

      @Override
      int generation() { return 2; }
    }

    final AtomicInteger firstFailures = new AtomicInteger();
    final Object[] locks = {new Object(), new Object()};
    final int[] hashes = new int[locks.length];
    final int[] counts = new int[locks.length];
    volatile Base current = new Base();

    static void check(boolean holds, String claim) {
      if (!holds) throw new AssertionError(claim);
    }

    void takeLock(int step) throws InterruptedException {
      int which = step % locks.length;
      Object lock = locks[which];
      synchronized (lock) {
        int before = counts[which];
        if (step % 200 == 7) Thread.yield();
        synchronized (lock) {
          counts[which] = before + 1;
        }
        // Hashing and waiting each inflate the lock, and a collection deflates it again.
        if (step % 301 == 300) {
          if (hashes[which] == 0) hashes[which] = lock.hashCode();
          check(hashes[which] == lock.hashCode(), "a lock keeps its hash");
        }
        if (step == STEPS / 2) lock.wait(1);
      }
    }

    void step(int step) throws InterruptedException {
      Base seen = current;
      int[] young = {step, seen.generation};
      takeLock(step);
      check(seen.generation() == young[1] && young[0] == step, "a call reaches the override");
      if (step > STEPS / 4) check(Slow.last == 64 && Slow.TABLE[step % 64] == step % 64 + 1, "it is initialized");
    }

    @Override
    public void accept(int thread) {
      try {
        for (int step = 0; step < STEPS; step++) {
          step(step);
          // By reflection, so that verifying this method cannot load the class early.
          if (step == STEPS - 300 * thread - 1) {
            current = (Base) Class.forName("Races$Round$Derived").getDeclaredConstructor().newInstance();
          }
        }
        check(Broken.value < 0, "a failed class stays unusable");
      } catch (ExceptionInInitializerError e) {
        firstFailures.incrementAndGet();
      } catch (NoClassDefFoundError e) {
        check(initializations.get() == 2, "the failure came first");
      } catch (InterruptedException | ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    }

    // After the threads have ended.
    @Override
    public void run() {
      check(initializations.get() == 2 && firstFailures.get() == 1, "each initializer runs once");
      check(counts[0] + counts[1] == THREADS * STEPS, "a lock excludes");
    }
  }

  static class RoundLoader extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("Races$Round")) return super.loadClass(name, resolve);
      synchronized (this) {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        try (InputStream file = getResourceAsStream(name + ".class")) {
          byte[] bytes = file.readAllBytes();
          return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
          throw new ClassNotFoundException(name, e);
        }
      }
    }
  }

  static void round() throws Exception {
    Object round = new RoundLoader().loadClass("Races$Round").getConstructor().newInstance();
    CyclicBarrier start = new CyclicBarrier(THREADS + 1);
    Thread[] threads = new Thread[THREADS];
    for (int i = 0; i < THREADS; i++) {
      int number = i;
      threads[i] = new Thread(() -> {
        try {
          start.await();
        } catch (Exception e) {
          throw new AssertionError(e);
        }
        ((IntConsumer) round).accept(number);
      });
      threads[i].start();
    }
    start.await();
    // These stop threads that are running, blocked, ending or gone.
    for (Thread thread : threads) {
      new Thread(System::gc).start();
      thread.getStackTrace();
      thread.join();
    }
    ((Runnable) round).run();
  }

  public static void main(String[] args) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    });
    for (int i = 0; i < ROUNDS; i++) round();
    System.out.println(ROUNDS + " rounds of " + THREADS + " threads");
  }
}
