package android.os;

import java.util.function.Predicate;

public class Handler {
  public interface Callback {
    /** True if the handler's own method need not see the message. */
    boolean handleMessage(Message message);
  }

  private final Looper looper;
  private final MessageQueue queue;
  private final Callback callback;
  private final boolean isAsynchronous;

  public Handler() { this(currentLooper()); }
  public Handler(Callback callback) { this(currentLooper(), callback); }
  public Handler(Looper looper) { this(looper, null); }
  public Handler(Looper looper, Callback callback) { this(looper, callback, false); }

  public Handler(Looper looper, Callback callback, boolean asynchronous) {
    this.looper = looper;
    this.callback = callback;
    queue = looper.getQueue();
    isAsynchronous = asynchronous;
  }

  public static Handler createAsync(Looper looper) { return createAsync(looper, null); }
  public static Handler createAsync(Looper looper, Callback callback) { return new Handler(looper, callback, true); }

  public void handleMessage(Message message) {}

  public void dispatchMessage(Message message) {
    if (message.callback != null) {
      message.callback.run();
    } else if (callback == null || !callback.handleMessage(message)) {
      handleMessage(message);
    }
  }

  public String getMessageName(Message message) {
    return message.callback != null ? message.callback.getClass().getName() : "0x" + Integer.toHexString(message.what);
  }

  public final Looper getLooper() { return looper; }

  public final Message obtainMessage() { return Message.obtain(this); }
  public final Message obtainMessage(int what) { return Message.obtain(this, what); }
  public final Message obtainMessage(int what, Object obj) { return Message.obtain(this, what, obj); }
  public final Message obtainMessage(int what, int arg1, int arg2) { return Message.obtain(this, what, arg1, arg2); }

  public final Message obtainMessage(int what, int arg1, int arg2, Object obj) {
    return Message.obtain(this, what, arg1, arg2, obj);
  }

  public final boolean post(Runnable task) { return postDelayed(task, 0); }
  public final boolean postAtTime(Runnable task, long when) { return postAtTime(task, null, when); }

  public final boolean postAtTime(Runnable task, Object token, long when) {
    return sendMessageAtTime(wrap(task, token), when);
  }

  public final boolean postDelayed(Runnable task, long delay) { return postDelayed(task, null, delay); }

  public final boolean postDelayed(Runnable task, Object token, long delay) {
    return sendMessageDelayed(wrap(task, token), delay);
  }

  public final boolean postAtFrontOfQueue(Runnable task) { return sendMessageAtFrontOfQueue(wrap(task, null)); }

  public final boolean sendMessage(Message message) { return sendMessageDelayed(message, 0); }
  public final boolean sendEmptyMessage(int what) { return sendEmptyMessageDelayed(what, 0); }

  public final boolean sendEmptyMessageDelayed(int what, long delay) {
    return sendMessageDelayed(obtainMessage(what), delay);
  }

  public final boolean sendEmptyMessageAtTime(int what, long when) {
    return sendMessageAtTime(obtainMessage(what), when);
  }

  public final boolean sendMessageAtFrontOfQueue(Message message) { return enqueue(message, 0); }
  public boolean sendMessageAtTime(Message message, long when) { return enqueue(message, when); }

  public final boolean sendMessageDelayed(Message message, long delay) {
    long now = SystemClock.uptimeMillis();
    return sendMessageAtTime(message, now + Math.min(Math.max(delay, 0), Long.MAX_VALUE - now));
  }

  // A null token matches every message. As on Android, a posted task counts as a message whose code is zero.

  public final boolean hasMessages(int what) { return hasMessages(what, null); }
  public final boolean hasMessages(int what, Object token) { return queue.has(ours(token).and(it -> it.what == what)); }
  public final boolean hasCallbacks(Runnable task) { return queue.has(ours(null).and(it -> it.callback == task)); }
  public final void removeMessages(int what) { removeMessages(what, null); }
  public final void removeMessages(int what, Object token) { queue.remove(ours(token).and(it -> it.what == what)); }
  public final void removeCallbacks(Runnable task) { removeCallbacks(task, null); }
  public final void removeCallbacksAndMessages(Object token) { queue.remove(ours(token)); }

  public final void removeCallbacks(Runnable task, Object token) {
    if (task != null) queue.remove(ours(token).and(it -> it.callback == task));
  }

  @Override
  public String toString() {
    return "Handler (" + getClass().getName() + ") {" + Integer.toHexString(System.identityHashCode(this)) + "}";
  }

  private Predicate<Message> ours(Object token) {
    return it -> it.target == this && (token == null || it.obj == token);
  }

  private Message wrap(Runnable task, Object token) {
    Message message = Message.obtain(this, task);
    message.obj = token;
    return message;
  }

  private boolean enqueue(Message message, long when) {
    if (isAsynchronous) message.setAsynchronous(true);
    return queue.enqueue(message, this, when);
  }

  private static Looper currentLooper() {
    Looper looper = Looper.myLooper();
    if (looper != null) return looper;
    throw new RuntimeException(
        "Can't create handler inside thread " + Thread.currentThread() + " that has not called Looper.prepare()");
  }
}
