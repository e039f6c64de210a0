/** What embedder.c calls. */
public class Guest {
  static volatile Object sink;

  static int countNulls(int rounds) {
    int nulls = 0;
    for (int i = 0; i < rounds; i++) {
      int[] array = i == rounds - 1 ? null : new int[20];
      sink = array;
      try {
        array[0] = i;
      } catch (NullPointerException e) {
        nulls++;
      }
    }
    return nulls;
  }

  static int exit(int status) {
    System.exit(status);
    return 0;
  }

  /** Leaves a daemon that never rests, a thread to wait for, and a shutdown hook. */
  static int leaveWork(int unused) {
    Thread daemon = new Thread(() -> {
      for (;;) sink = new Object();
    });
    daemon.setDaemon(true);
    daemon.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("shutdown hook")));
    new Thread(() -> {
      java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
      System.out.println("last thread");
    }).start();
    return 0;
  }
}
