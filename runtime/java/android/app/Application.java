package android.app;

import android.content.Context;
import android.content.ContextWrapper;

/** With no system to attach it, one that a program makes for itself starts out with the process's context. */
public class Application extends ContextWrapper {
  private boolean isAttached;
  private Context base = ContextImpl.INSTANCE;

  public Application() { super(null); }

  public static String getProcessName() { return ContextImpl.INSTANCE.getPackageName(); }

  public void onCreate() {}
  public void onTerminate() {}
  public void onLowMemory() {}
  public void onTrimMemory(int level) {}

  @Override public Context getBaseContext() { return base; }
  @Override public Context getApplicationContext() { return this; }

  @Override
  protected void attachBaseContext(Context context) {
    if (isAttached) throw new IllegalStateException("Base context already set");
    isAttached = true;
    base = context;
  }
}
