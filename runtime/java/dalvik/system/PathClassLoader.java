package dalvik.system;

public class PathClassLoader extends BaseDexClassLoader {
  static {
    registerAsParallelCapable();
  }

  public PathClassLoader(String dexPath, ClassLoader parent) { this(dexPath, null, parent, null); }

  public PathClassLoader(String dexPath, String librarySearchPath, ClassLoader parent) {
    this(dexPath, librarySearchPath, parent, null);
  }

  public PathClassLoader(String dexPath, String librarySearchPath, ClassLoader parent, ClassLoader[] libraries) {
    super(dexPath, librarySearchPath, parent, libraries);
  }
}
