package android.content.pm;

public class ApplicationInfo {
  public static final int FLAG_SYSTEM = 1, FLAG_DEBUGGABLE = 2, FLAG_HAS_CODE = 4;

  public String packageName;
  public String processName;
  public String sourceDir;
  public String publicSourceDir;
  public String dataDir;
  public String nativeLibraryDir;
  public int flags;
  public int targetSdkVersion;
  public int uid;

  public ApplicationInfo() {}
}
