package android.os;

/** Messages are not pooled, so one that has been handled is cleared, and then left to the collector. */
public final class Message {
  public int what;
  public int arg1;
  public int arg2;
  public Object obj;
  public int sendingUid = -1;

  Handler target;
  Runnable callback;
  long when;
  long sequence; // Orders the messages that are due at one time.
  boolean isInUse;
  private boolean isAsynchronous;
  private Bundle data;

  public Message() {}

  public static Message obtain() { return new Message(); }
  public static Message obtain(Handler target) { return obtain(target, 0); }
  public static Message obtain(Handler target, int what) { return obtain(target, what, null); }
  public static Message obtain(Handler target, int what, Object obj) { return obtain(target, what, 0, 0, obj); }

  public static Message obtain(Handler target, int what, int arg1, int arg2) {
    return obtain(target, what, arg1, arg2, null);
  }

  public static Message obtain(Handler target, int what, int arg1, int arg2, Object obj) {
    Message message = new Message();
    message.target = target;
    message.what = what;
    message.arg1 = arg1;
    message.arg2 = arg2;
    message.obj = obj;
    return message;
  }

  public static Message obtain(Handler target, Runnable callback) {
    Message message = obtain(target);
    message.callback = callback;
    return message;
  }

  public static Message obtain(Message original) {
    Message message = obtain(original.target, original.callback);
    message.copyFrom(original);
    return message;
  }

  public void copyFrom(Message original) {
    what = original.what;
    arg1 = original.arg1;
    arg2 = original.arg2;
    obj = original.obj;
    sendingUid = original.sendingUid;
    isAsynchronous = original.isAsynchronous;
    data = original.data != null ? new Bundle(original.data) : null;
  }

  public long getWhen() { return when; }
  public Handler getTarget() { return target; }
  public void setTarget(Handler handler) { target = handler; }
  public Runnable getCallback() { return callback; }
  public Bundle getData() { return data != null ? data : (data = new Bundle()); }
  public Bundle peekData() { return data; }
  public void setData(Bundle bundle) { data = bundle; }
  public boolean isAsynchronous() { return isAsynchronous; }
  public void setAsynchronous(boolean asynchronous) { isAsynchronous = asynchronous; }
  public void sendToTarget() { target.sendMessage(this); }

  public void recycle() {
    if (isInUse) throw new IllegalStateException("This message cannot be recycled because it is still in use.");
    clear();
  }

  void clear() {
    what = arg1 = arg2 = 0;
    when = 0;
    obj = null;
    target = null;
    callback = null;
    data = null;
    isInUse = true;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("{ when=").append(when - SystemClock.uptimeMillis()).append("ms");
    text.append(callback != null ? " callback=" + callback.getClass().getName() : " what=" + what);
    if (arg1 != 0) text.append(" arg1=").append(arg1);
    if (arg2 != 0) text.append(" arg2=").append(arg2);
    if (obj != null) text.append(" obj=").append(obj);
    if (target != null) text.append(" target=").append(target.getClass().getName());
    return text.append(" }").toString();
  }
}
