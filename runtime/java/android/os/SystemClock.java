package android.os;

import hexart.android.Linux;

public final class SystemClock {
  private SystemClock() {}

  public static long uptimeMillis() { return uptimeNanos() / 1_000_000; }
  public static long uptimeNanos() { return System.nanoTime(); }
  public static long elapsedRealtime() { return elapsedRealtimeNanos() / 1_000_000; }
  public static long elapsedRealtimeNanos() { return Linux.clock(Linux.CLOCK_BOOTTIME); }
  public static long currentThreadTimeMillis() { return Linux.clock(Linux.CLOCK_THREAD_CPUTIME) / 1_000_000; }

  /** False, as for any app that lacks the permission. */
  public static boolean setCurrentTimeMillis(long millis) { return false; }

  /** An interrupt does not end the sleep, and stays pending. */
  public static void sleep(long millis) {
    boolean wasInterrupted = false;
    long start = uptimeMillis();
    long left = millis;
    do {
      try {
        Thread.sleep(left);
      } catch (InterruptedException interrupt) {
        wasInterrupted = true;
      }
    } while ((left = millis - (uptimeMillis() - start)) > 0);
    if (wasInterrupted) Thread.currentThread().interrupt();
  }
}
