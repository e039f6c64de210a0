package android.content;

import android.content.pm.ApplicationInfo;
import android.content.res.AssetManager;
import android.content.res.Resources;
import android.os.Handler;
import android.os.Looper;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.util.concurrent.Executor;

/** A program gets one from {@code android.app.ActivityThread.currentApplication()}. */
public abstract class Context {
  public static final int MODE_PRIVATE = 0, MODE_WORLD_READABLE = 1, MODE_WORLD_WRITEABLE = 2, MODE_MULTI_PROCESS = 4,
      MODE_APPEND = 0x8000;

  public Context() {}

  public abstract Context getApplicationContext();
  public abstract ApplicationInfo getApplicationInfo();
  public abstract AssetManager getAssets();
  public abstract Resources getResources();
  public abstract ClassLoader getClassLoader();
  public abstract Looper getMainLooper();
  public abstract String getPackageName();
  public abstract String getPackageCodePath();
  public abstract String getPackageResourcePath();
  public abstract Object getSystemService(String name);
  public abstract File getDataDir();
  public abstract File getFilesDir();
  public abstract File getCacheDir();
  public abstract File getCodeCacheDir();
  public abstract File getNoBackupFilesDir();
  public abstract File getExternalCacheDir();
  public abstract File getExternalFilesDir(String type);
  public abstract File getDir(String name, int mode);
  public abstract File getDatabasePath(String name);
  public abstract File getFileStreamPath(String name);
  public abstract String[] fileList();
  public abstract boolean deleteFile(String name);
  public abstract boolean deleteSharedPreferences(String name);
  public abstract SharedPreferences getSharedPreferences(String name, int mode);
  public abstract FileInputStream openFileInput(String name) throws FileNotFoundException;
  public abstract FileOutputStream openFileOutput(String name, int mode) throws FileNotFoundException;

  public final String getString(int id) { return getResources().getString(id); }
  public final String getString(int id, Object... arguments) { return getResources().getString(id, arguments); }
  public final CharSequence getText(int id) { return getResources().getText(id); }
  public final <T> T getSystemService(Class<T> type) { return type.cast(getSystemService(type.getName())); }
  public Executor getMainExecutor() { return new Handler(getMainLooper())::post; }
}
