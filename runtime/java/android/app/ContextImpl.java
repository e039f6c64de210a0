package android.app;

import android.content.Context;
import android.content.SharedPreferences;
import android.content.pm.ApplicationInfo;
import android.content.res.AssetManager;
import android.content.res.Resources;
import android.os.Build;
import android.os.Looper;
import android.os.Process;
import android.system.ErrnoException;
import android.system.Os;
import android.util.Log;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The one context of the process. Its package is the class path, and its data a folder of the user's. */
final class ContextImpl extends Context {
  static final ContextImpl INSTANCE = new ContextImpl();

  private final AssetManager assets = new AssetManager(System.getProperty("java.class.path"));
  private final Resources resources = new Resources(assets);
  private final ApplicationInfo info = new ApplicationInfo();
  private final Map<String, SharedPreferencesImpl> preferences = new ConcurrentHashMap<>();

  private ContextImpl() {
    info.packageName = info.processName = choosePackageName();
    info.sourceDir = info.publicSourceDir = assets.mainPath();
    info.dataDir = new File(System.getProperty("hexart.android.data", defaultDataFolder())).getAbsolutePath();
    info.nativeLibraryDir = info.dataDir + "/lib";
    info.flags = ApplicationInfo.FLAG_HAS_CODE;
    info.targetSdkVersion = Build.VERSION.SDK_INT;
    info.uid = Process.myUid();
  }

  private String choosePackageName() {
    String name = System.getProperty("hexart.android.package");
    if (name == null) name = assets.manifestPackage();
    if (name != null) return name;
    // The main class's package, or the file that was run without its suffix.
    String program = new File(System.getProperty("sun.java.command", "app").split(" ")[0]).getName();
    return program.lastIndexOf('.') > 0 ? program.substring(0, program.lastIndexOf('.')) : program;
  }

  private String defaultDataFolder() {
    String data = System.getenv("XDG_DATA_HOME");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    // An APK chooses its package's name, which must not lead out of the folder.
    String folder = info.packageName.replace('/', '_').replaceFirst("^\\.|^$", "_");
    return (data != null && data.startsWith("/") ? data : home + "/.local/share") + "/hexart/" + folder;
  }

  @Override public Context getApplicationContext() { return ActivityThread.currentApplication(); }
  @Override public ApplicationInfo getApplicationInfo() { return info; }
  @Override public AssetManager getAssets() { return assets; }
  @Override public Resources getResources() { return resources; }
  @Override public ClassLoader getClassLoader() { return ClassLoader.getSystemClassLoader(); }
  @Override public Looper getMainLooper() { return Looper.getMainLooper(); }
  @Override public String getPackageName() { return info.packageName; }
  @Override public String getPackageCodePath() { return info.sourceDir; }
  @Override public String getPackageResourcePath() { return info.publicSourceDir; }

  /** Every service is reached through Binder, so there is none. */
  @Override public Object getSystemService(String name) { return null; }

  @Override public File getDataDir() { return privateFolder(new File(info.dataDir)); }
  @Override public File getFilesDir() { return folder("files"); }
  @Override public File getCacheDir() { return folder("cache"); }
  @Override public File getCodeCacheDir() { return folder("code_cache"); }
  @Override public File getNoBackupFilesDir() { return folder("no_backup"); }
  @Override public File getExternalCacheDir() { return folder("external/cache"); }

  @Override
  public File getExternalFilesDir(String type) {
    return folder("external/files/" + (type != null ? type : ""));
  }

  @Override
  public File getDir(String name, int mode) {
    return privateFolder(child(getDataDir(), "app_" + name, mode));
  }

  @Override public File getFileStreamPath(String name) { return child(getFilesDir(), name, MODE_PRIVATE); }
  @Override public boolean deleteFile(String name) { return getFileStreamPath(name).delete(); }

  @Override
  public File getDatabasePath(String name) {
    return name.startsWith("/") ? new File(name) : child(folder("databases"), name, MODE_PRIVATE);
  }

  @Override
  public String[] fileList() {
    String[] names = getFilesDir().list();
    return names != null ? names : new String[0];
  }

  @Override
  public FileInputStream openFileInput(String name) throws FileNotFoundException {
    return new FileInputStream(getFileStreamPath(name));
  }

  @Override
  public FileOutputStream openFileOutput(String name, int mode) throws FileNotFoundException {
    return new FileOutputStream(child(getFilesDir(), name, mode), (mode & MODE_APPEND) != 0);
  }

  @Override public SharedPreferences getSharedPreferences(String name, int mode) { return preferencesOf(name, mode); }
  @Override public boolean deleteSharedPreferences(String name) { return preferencesOf(name, MODE_PRIVATE).delete(); }

  private SharedPreferencesImpl preferencesOf(String name, int mode) {
    File file = child(new File(info.dataDir, "shared_prefs"), name + ".xml", mode);
    return preferences.computeIfAbsent(file.getName(), absent -> new SharedPreferencesImpl(new PreferencesFile(file)));
  }

  private File folder(String name) { return privateFolder(new File(info.dataDir, name)); }

  /** As on Android, a folder that cannot be made shows only when a file in it is opened. */
  static File privateFolder(File folder) {
    if (folder.isDirectory()) return folder;
    if (folder.getParentFile() != null) privateFolder(folder.getParentFile());
    try {
      Os.mkdir(folder.getPath(), 0700);
    } catch (ErrnoException failure) {
      if (!folder.isDirectory()) Log.w("Context", "cannot make " + folder + ": " + failure.getMessage());
    }
    return folder;
  }

  private static File child(File folder, String name, int mode) {
    if ((mode & MODE_WORLD_READABLE) != 0) throw new SecurityException("MODE_WORLD_READABLE no longer supported");
    if ((mode & MODE_WORLD_WRITEABLE) != 0) throw new SecurityException("MODE_WORLD_WRITEABLE no longer supported");
    if (name.contains("/")) throw new IllegalArgumentException("File " + name + " contains a path separator");
    return new File(folder, name);
  }
}
