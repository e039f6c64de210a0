package dalvik.system;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** Searches the platform, then its own path, and only then its parent. */
public final class DelegateLastClassLoader extends PathClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final boolean delegatesResources;

  public DelegateLastClassLoader(String dexPath, ClassLoader parent) { this(dexPath, null, parent, true); }

  public DelegateLastClassLoader(String dexPath, String librarySearchPath, ClassLoader parent) {
    this(dexPath, librarySearchPath, parent, true);
  }

  public DelegateLastClassLoader(String dexPath, String librarySearchPath, ClassLoader parent,
      boolean delegateResourceLoading) {
    super(dexPath, librarySearchPath, parent);
    delegatesResources = delegateResourceLoading;
  }

  public DelegateLastClassLoader(String dexPath, String librarySearchPath, ClassLoader parent,
      ClassLoader[] libraries) {
    super(dexPath, librarySearchPath, parent, libraries);
    delegatesResources = true;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> found = findLoadedClass(name);
    if (found == null) found = loadFrom(getPlatformClassLoader(), name);
    if (found != null) return preferOwnCopy(found);
    try {
      return findClass(name);
    } catch (ClassNotFoundException notHere) {
      found = loadFrom(getParent(), name);
      if (found == null) throw notHere;
      return found;
    }
  }

  private static Class<?> loadFrom(ClassLoader loader, String name) {
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }

  @Override
  public URL getResource(String name) {
    URL url = getPlatformClassLoader().getResource(name);
    if (url == null) url = findResource(name);
    return url == null && delegatesResources ? getParent().getResource(name) : url;
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    List<URL> found = Collections.list(getPlatformClassLoader().getResources(name));
    found.addAll(Collections.list(findResources(name)));
    if (delegatesResources) found.addAll(Collections.list(getParent().getResources(name)));
    return Collections.enumeration(found);
  }
}
