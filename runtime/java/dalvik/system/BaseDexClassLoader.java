package dalvik.system;

import java.io.File;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Objects;

public class BaseDexClassLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final DexPathList pathList;
  protected final ClassLoader[] sharedLibraryLoaders;

  /** Compiled code goes to hexart's cache, so the optimized directory is not used. */
  public BaseDexClassLoader(String dexPath, File optimizedDirectory, String librarySearchPath, ClassLoader parent) {
    this(dexPath, librarySearchPath, parent, null);
  }

  public BaseDexClassLoader(String dexPath, String librarySearchPath, ClassLoader parent, ClassLoader[] libraries) {
    this(librarySearchPath, parent, libraries);
    pathList.addDexPath(Objects.requireNonNull(dexPath, "dexPath == null"), null);
  }

  public BaseDexClassLoader(ByteBuffer[] dexFiles, String librarySearchPath, ClassLoader parent) {
    this(librarySearchPath, parent, null);
    pathList.addBuffers(dexFiles);
  }

  /** What Android's boot loader has, this layer included, is here the platform loader's. */
  private BaseDexClassLoader(String librarySearchPath, ClassLoader parent, ClassLoader[] libraries) {
    super(parent != null ? parent : getPlatformClassLoader());
    pathList = new DexPathList(this, librarySearchPath);
    sharedLibraryLoaders = libraries != null ? libraries.clone() : new ClassLoader[0];
  }

  public void addDexPath(String dexPath) { pathList.addDexPath(dexPath, null); }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return preferOwnCopy(super.loadClass(name, resolve));
  }

  /** Android lacks some of the JDK's packages, such as javax.xml.stream, so there a plugin gets what it has brought. */
  final Class<?> preferOwnCopy(Class<?> found) {
    ClassLoader definer = found.getClassLoader();
    boolean isJdk = definer == null || (definer == getPlatformClassLoader() && found.getModule().isNamed());
    if (!isJdk || !isLeftToApps(found.getPackageName())) return found;
    return Objects.requireNonNullElse(pathList.findClass(found.getName(), new ArrayList<>()), found);
  }

  private static native boolean isLeftToApps(String packageName);

  private static native Map<String, Object> locksIfBuiltin(ClassLoader loader);

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    // The JDK's loaders, unlike Android's, keep a lock for each name that they were ever asked for in vain.
    for (ClassLoader ancestor = getParent(); ancestor != null; ancestor = ancestor.getParent()) {
      Map<String, Object> locks = locksIfBuiltin(ancestor);
      if (locks != null) locks.remove(name);
    }
    List<Throwable> suppressed = new ArrayList<>();
    for (ClassLoader library : sharedLibraryLoaders) {
      try {
        return library.loadClass(name);
      } catch (ClassNotFoundException absent) {
        suppressed.add(absent);
      }
    }
    Class<?> found = name.indexOf('/') < 0 ? pathList.findClass(name, suppressed) : null;
    if (found != null) return found;
    ClassNotFoundException failure =
        new ClassNotFoundException("Didn't find class \"" + name + "\" on path: " + pathList);
    suppressed.forEach(failure::addSuppressed);
    throw failure;
  }

  @Override
  protected URL findResource(String name) {
    List<URL> found = findResources(name, 1);
    return found.isEmpty() ? null : found.get(0);
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    return Collections.enumeration(findResources(name, Integer.MAX_VALUE));
  }

  private List<URL> findResources(String name, int limit) {
    List<URL> found = new ArrayList<>();
    for (ClassLoader library : sharedLibraryLoaders) {
      URL url = library.getResource(name);
      if (url != null) found.add(url);
    }
    found.addAll(pathList.findResources(name, limit));
    return found;
  }

  @Override public String findLibrary(String name) { return pathList.findLibrary(name); }
  @Override public String toString() { return getClass().getName() + "[" + pathList + "]"; }
}
