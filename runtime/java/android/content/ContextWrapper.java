package android.content;

import android.content.pm.ApplicationInfo;
import android.content.res.AssetManager;
import android.content.res.Resources;
import android.os.Looper;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;

public class ContextWrapper extends Context {
  private Context base;

  public ContextWrapper(Context base) { this.base = base; }

  public Context getBaseContext() { return base; }

  protected void attachBaseContext(Context context) {
    if (base != null) throw new IllegalStateException("Base context already set");
    base = context;
  }

  @Override public Context getApplicationContext() { return getBaseContext().getApplicationContext(); }
  @Override public ApplicationInfo getApplicationInfo() { return getBaseContext().getApplicationInfo(); }
  @Override public AssetManager getAssets() { return getBaseContext().getAssets(); }
  @Override public Resources getResources() { return getBaseContext().getResources(); }
  @Override public ClassLoader getClassLoader() { return getBaseContext().getClassLoader(); }
  @Override public Looper getMainLooper() { return getBaseContext().getMainLooper(); }
  @Override public String getPackageName() { return getBaseContext().getPackageName(); }
  @Override public String getPackageCodePath() { return getBaseContext().getPackageCodePath(); }
  @Override public String getPackageResourcePath() { return getBaseContext().getPackageResourcePath(); }
  @Override public Object getSystemService(String name) { return getBaseContext().getSystemService(name); }
  @Override public File getDataDir() { return getBaseContext().getDataDir(); }
  @Override public File getFilesDir() { return getBaseContext().getFilesDir(); }
  @Override public File getCacheDir() { return getBaseContext().getCacheDir(); }
  @Override public File getCodeCacheDir() { return getBaseContext().getCodeCacheDir(); }
  @Override public File getNoBackupFilesDir() { return getBaseContext().getNoBackupFilesDir(); }
  @Override public File getExternalCacheDir() { return getBaseContext().getExternalCacheDir(); }
  @Override public File getExternalFilesDir(String type) { return getBaseContext().getExternalFilesDir(type); }
  @Override public File getDir(String name, int mode) { return getBaseContext().getDir(name, mode); }
  @Override public File getDatabasePath(String name) { return getBaseContext().getDatabasePath(name); }
  @Override public File getFileStreamPath(String name) { return getBaseContext().getFileStreamPath(name); }
  @Override public String[] fileList() { return getBaseContext().fileList(); }
  @Override public boolean deleteFile(String name) { return getBaseContext().deleteFile(name); }

  @Override
  public boolean deleteSharedPreferences(String name) {
    return getBaseContext().deleteSharedPreferences(name);
  }

  @Override
  public SharedPreferences getSharedPreferences(String name, int mode) {
    return getBaseContext().getSharedPreferences(name, mode);
  }

  @Override
  public FileInputStream openFileInput(String name) throws FileNotFoundException {
    return getBaseContext().openFileInput(name);
  }

  @Override
  public FileOutputStream openFileOutput(String name, int mode) throws FileNotFoundException {
    return getBaseContext().openFileOutput(name, mode);
  }
}
