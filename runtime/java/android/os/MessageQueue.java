package android.os;

import android.util.Log;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

public final class MessageQueue {
  public interface IdleHandler {
    /** Whether to stay registered. */
    boolean queueIdle();
  }

  private final PriorityQueue<Message> messages = new PriorityQueue<>(
      (a, b) -> a.when != b.when ? Long.compare(a.when, b.when) : Long.compare(a.sequence, b.sequence));
  private final List<IdleHandler> idleHandlers = new CopyOnWriteArrayList<>();
  private final boolean mayQuit;
  private long enqueued;
  private boolean isQuitting;

  MessageQueue(boolean mayQuit) { this.mayQuit = mayQuit; }

  public synchronized boolean isIdle() { return millisToNext() > 0; }
  public void removeIdleHandler(IdleHandler handler) { idleHandlers.remove(handler); }

  public void addIdleHandler(IdleHandler handler) {
    idleHandlers.add(Objects.requireNonNull(handler, "Can't add a null IdleHandler"));
  }

  /** Time zero is the very front. */
  synchronized boolean enqueue(Message message, Handler target, long when) {
    if (message.isInUse) throw new IllegalStateException(message + " This message is already in use.");
    if (isQuitting) {
      Log.w("MessageQueue", target + " sending message to a Handler on a dead thread");
      return false;
    }
    message.isInUse = true;
    message.target = target;
    message.when = when;
    message.sequence = when == 0 ? -++enqueued : ++enqueued;
    messages.add(message);
    if (messages.peek() == message) notifyAll();
    return true;
  }

  synchronized boolean has(Predicate<Message> matches) { return messages.stream().anyMatch(matches); }
  synchronized void remove(Predicate<Message> matches) { messages.removeIf(matches); }

  synchronized void quit(boolean safely) {
    if (!mayQuit) throw new IllegalStateException("Main thread not allowed to quit.");
    if (isQuitting) return;
    isQuitting = true;
    long now = SystemClock.uptimeMillis();
    messages.removeIf(message -> !safely || message.when > now);
    notifyAll();
  }

  /** Null once the queue has quit and drained. */
  Message next() {
    synchronized (this) {
      if (isQuitting || millisToNext() <= 0) return messages.poll();
    }
    for (IdleHandler handler : idleHandlers) {
      if (!runIdleHandler(handler)) idleHandlers.remove(handler);
    }
    return await();
  }

  /** An interrupt does not disturb a looper, and stays pending for its next message. */
  private synchronized Message await() {
    boolean wasInterrupted = false;
    for (long millis; !isQuitting && (millis = millisToNext()) > 0;) {
      try {
        wait(millis);
      } catch (InterruptedException interrupt) {
        wasInterrupted = true;
      }
    }
    if (wasInterrupted) Thread.currentThread().interrupt();
    return messages.poll();
  }

  private long millisToNext() {
    return messages.isEmpty() ? Long.MAX_VALUE : Math.max(messages.peek().when, 0) - SystemClock.uptimeMillis();
  }

  private static boolean runIdleHandler(IdleHandler handler) {
    try {
      return handler.queueIdle();
    } catch (RuntimeException failure) {
      Log.wtf("MessageQueue", "IdleHandler threw exception", failure);
      return false;
    }
  }
}
