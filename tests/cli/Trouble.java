import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

/** Gets into the kind of trouble that its first argument names. */
public class Trouble {
  static native void crash();

  /** Faults, and recovers in a handler that it has set without regard for any other. */
  static native boolean recoverFromFault();

  static void threads(int count) throws InterruptedException {
    CountDownLatch started = new CountDownLatch(count);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Thread thread = new Thread(null, () -> {
        started.countDown();
        try {
          started.await();
        } catch (InterruptedException e) {
          throw new AssertionError(e);
        }
      }, "one of many", 128 << 10);
      threads.add(thread);
      thread.start();
    }
    for (Thread thread : threads) thread.join();
    System.out.println(threads.size() + " ran at once");
  }

  static class Definer extends ClassLoader {
    Class<?> define(byte[] file) {
      return defineClass(null, file, 0, file.length);
    }
  }

  static byte[] ownFile() throws java.io.IOException {
    return Trouble.class.getResourceAsStream("Trouble.class").readAllBytes();
  }

  public static void loadLibrary() {
    System.loadLibrary("Trouble");
  }

  /** A library can be in only one loader at a time, and another thread unloads it. */
  static void reload() throws Exception {
    int loads = 0;
    while (loads < 3) {
      try {
        new Definer().define(ownFile()).getMethod("loadLibrary").invoke(null);
        loads++;
      } catch (java.lang.reflect.InvocationTargetException e) {
        if (!(e.getCause() instanceof UnsatisfiedLinkError)) throw e;
        System.gc();
        Thread.sleep(10);
      }
    }
    System.out.println("loaded " + loads + " times");
  }

  static void metadata() throws Exception {
    byte[] file = ownFile();
    List<Class<?>> classes = new ArrayList<>();
    try {
      for (;;) classes.add(new Definer().define(file));
    } catch (OutOfMemoryError e) {
      System.out.println(e.getMessage() + " " + (classes.size() > 100));
    }
  }

  static class Monitor {}

  static Thread startDaemon(String name, Runnable body) {
    Thread thread = new Thread(body, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Sends itself SIGQUIT, and ends once the file that is its output has the whole dump. */
  static void deadlock(String output) throws Exception {
    Monitor monitor = new Monitor();
    ReentrantLock lock = new ReentrantLock();
    CountDownLatch entered = new CountDownLatch(1);
    Thread left = startDaemon("left", () -> {
      synchronized (monitor) {
        entered.countDown();
        while (!lock.isLocked()) Thread.yield();
        lock.lock();
      }
    });
    entered.await();
    Thread right = startDaemon("right", () -> {
      lock.lock();
      synchronized (monitor) {
        lock.unlock();
      }
    });
    while (left.getState() != Thread.State.WAITING || right.getState() != Thread.State.BLOCKED) Thread.sleep(5);
    new ProcessBuilder("sh", "-c", "kill -QUIT " + ProcessHandle.current().pid()).start().waitFor();
    while (!java.nio.file.Files.readString(java.nio.file.Path.of(output)).contains("Found 1 deadlock")) Thread.sleep(5);
    System.out.println("still alive");
  }

  static int lengthOf(int[] array) {
    try {
      return array.length;
    } catch (NullPointerException e) {
      return -1;
    }
  }

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "metadata" -> metadata();
      case "unload" -> {
        new Definer().define(ownFile());
        System.gc();
      }
      case "reload" -> reload();
      case "deadlock" -> deadlock(args[1]);
      case "threads" -> {
        try {
          threads(Integer.parseInt(args[1]));
        } catch (OutOfMemoryError e) {
          System.out.println(e.getMessage().split(":")[0]);
          System.exit(0);
        }
      }
      case "crash" -> {
        System.loadLibrary("Trouble");
        crash();
      }
      default -> {
        System.loadLibrary("Trouble");
        System.out.println(recoverFromFault() + " " + lengthOf(new int[2]) + " " + lengthOf(null));
      }
    }
  }
}
