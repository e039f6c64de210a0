package android.app;

import android.content.Context;

/** Android's hidden way to a Context, which is the documented one here. */
public final class ActivityThread {
  private static final ActivityThread CURRENT = new ActivityThread();

  private final Application application = new Application();

  private ActivityThread() {}

  public static ActivityThread currentActivityThread() { return CURRENT; }
  public static ActivityThread systemMain() { return CURRENT; }
  public static Application currentApplication() { return CURRENT.application; }
  public static String currentPackageName() { return CURRENT.application.getPackageName(); }
  public static String currentProcessName() { return Application.getProcessName(); }

  public Application getApplication() { return application; }
  public Context getSystemContext() { return application; }
}
