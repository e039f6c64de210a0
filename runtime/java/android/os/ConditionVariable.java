package android.os;

public class ConditionVariable {
  private boolean isOpen;

  public ConditionVariable() {}
  public ConditionVariable(boolean open) { isOpen = open; }

  public synchronized void open() {
    isOpen = true;
    notifyAll();
  }

  public synchronized void close() { isOpen = false; }
  public void block() { block(0); }

  /** Zero waits for ever. As on Android, an interrupt is dropped. */
  public synchronized boolean block(long timeoutMillis) {
    long start = SystemClock.uptimeMillis();
    while (!isOpen) {
      long left = timeoutMillis == 0 ? Long.MAX_VALUE : timeoutMillis - (SystemClock.uptimeMillis() - start);
      if (left <= 0) break;
      try {
        wait(left);
      } catch (InterruptedException dropped) {
        continue;
      }
    }
    return isOpen;
  }
}
