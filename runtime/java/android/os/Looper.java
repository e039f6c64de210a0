package android.os;

import android.util.Printer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

public final class Looper {
  private static final ThreadLocal<Looper> CURRENT = new ThreadLocal<>();
  private static volatile Looper mainLooper;
  private static final AtomicReference<Thread> STAND_IN = new AtomicReference<>();

  private final MessageQueue queue;
  private volatile Thread thread;
  private volatile Printer logging;

  private Looper(Thread thread, boolean mayQuit) {
    this.thread = thread;
    queue = new MessageQueue(mayQuit);
  }

  public static void prepare() { prepare(true); }

  private static void prepare(boolean mayQuit) {
    if (CURRENT.get() != null) throw new RuntimeException("Only one Looper may be created per thread");
    CURRENT.set(new Looper(Thread.currentThread(), mayQuit));
  }

  public static void prepareMainLooper() {
    if (myLooper() == null && takeOverMainLooper()) return;
    synchronized (Looper.class) {
      if (mainLooper != null) throw new IllegalStateException("The main Looper has already been prepared.");
      prepare(false);
      mainLooper = myLooper();
    }
  }

  /** If the program has prepared none, a daemon thread stands in for it. */
  public static synchronized Looper getMainLooper() {
    if (mainLooper == null) {
      Thread standIn = new Thread(Looper::serveAsMain, "main looper");
      mainLooper = new Looper(standIn, false);
      STAND_IN.set(standIn);
      standIn.setDaemon(true);
      standIn.start();
    }
    return mainLooper;
  }

  /** False if no thread is standing in. It gives way between two messages. */
  private static boolean takeOverMainLooper() {
    if (STAND_IN.getAndSet(null) == null) return false;
    Thread successor = Thread.currentThread();
    CompletableFuture<Looper> handed = new CompletableFuture<>();
    new Handler(mainLooper).postAtFrontOfQueue(() -> {
      mainLooper.thread = successor;
      handed.complete(mainLooper);
    });
    CURRENT.set(handed.join());
    return true;
  }

  /** Not Android's. Null if nobody has needed a main looper yet. */
  public static Looper peekMainLooper() { return mainLooper; }

  /** On a device an exception would end the process. Here it is reported, and the other messages are still served. */
  private static void serveAsMain() {
    CURRENT.set(mainLooper);
    for (Thread self = Thread.currentThread(); mainLooper.isCurrentThread();) {
      try {
        loop();
      } catch (Throwable failure) {
        self.getUncaughtExceptionHandler().uncaughtException(self, failure);
      }
    }
  }

  public static void loop() {
    if (myLooper() == null && !takeOverMainLooper()) {
      throw new RuntimeException("No Looper; Looper.prepare() wasn't called on this thread.");
    }
    Looper looper = myLooper();
    for (Message message; looper.isCurrentThread() && (message = looper.queue.next()) != null; message.clear()) {
      Printer printer = looper.logging;
      Handler target = message.target;
      if (printer != null) {
        printer.println(">>>>> Dispatching to " + target + " " + message.callback + ": " + message.what);
      }
      target.dispatchMessage(message);
      if (printer != null) printer.println("<<<<< Finished to " + target + " " + message.callback);
    }
  }

  public static Looper myLooper() { return CURRENT.get(); }
  public static MessageQueue myQueue() { return myLooper().queue; }
  public MessageQueue getQueue() { return queue; }
  public Thread getThread() { return thread; }
  public boolean isCurrentThread() { return Thread.currentThread() == thread; }
  public void setMessageLogging(Printer printer) { logging = printer; }
  public void quit() { queue.quit(false); }
  public void quitSafely() { queue.quit(true); }

  @Override
  public String toString() {
    return "Looper (" + thread.getName() + ", tid " + thread.getId() + ") {" + Integer.toHexString(hashCode()) + "}";
  }
}
