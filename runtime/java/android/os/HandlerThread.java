package android.os;

import java.util.concurrent.CompletableFuture;

public class HandlerThread extends Thread {
  private final int priority;
  private final CompletableFuture<Looper> looper = new CompletableFuture<>();
  private volatile int threadId = -1;

  public HandlerThread(String name) { this(name, Process.THREAD_PRIORITY_DEFAULT); }

  public HandlerThread(String name, int priority) {
    super(name);
    this.priority = priority;
  }

  protected void onLooperPrepared() {}

  @Override
  public void run() {
    threadId = Process.myTid();
    Looper.prepare();
    looper.complete(Looper.myLooper());
    Process.setThreadPriority(priority);
    onLooperPrepared();
    Looper.loop();
    threadId = -1;
  }

  /** Null unless the thread is alive. Waits until it has its looper. */
  public Looper getLooper() { return isAlive() ? looper.join() : null; }
  public int getThreadId() { return threadId; }

  public boolean quit() {
    Looper running = getLooper();
    if (running != null) running.quit();
    return running != null;
  }

  public boolean quitSafely() {
    Looper running = getLooper();
    if (running != null) running.quitSafely();
    return running != null;
  }
}
