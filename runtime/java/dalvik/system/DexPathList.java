package dalvik.system;

import hexart.android.CodeFile;
import hexart.android.NativeLibraries;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a dex loader searches. Plugin frameworks patch the private members by name, so those are Android's. */
final class DexPathList {
  private final ClassLoader definingContext;
  private final List<File> nativeLibraryDirectories;
  private final List<IOException> dexElementsSuppressedExceptions = new ArrayList<>();
  private volatile Element[] dexElements = {};

  DexPathList(ClassLoader definingContext, String librarySearchPath) {
    this.definingContext = definingContext;
    nativeLibraryDirectories = NativeLibraries.splitPath(librarySearchPath);
  }

  /** As on Android, a file that cannot be read is reported only when a class is not found. */
  synchronized void addDexPath(String dexPath, File optimizedDirectory) {
    List<File> files = NativeLibraries.splitPath(dexPath);
    append(Arrays.asList(makeDexElements(files, optimizedDirectory, dexElementsSuppressedExceptions, definingContext)));
  }

  synchronized void addBuffers(ByteBuffer[] buffers) {
    for (ByteBuffer buffer : buffers) {
      try {
        append(List.of(new Element(DexFile.inMemory(buffer), null)));
      } catch (IOException unreadable) {
        dexElementsSuppressedExceptions.add(unreadable);
      }
    }
  }

  private void append(List<Element> more) {
    List<Element> elements = new ArrayList<>(Arrays.asList(dexElements));
    elements.addAll(more);
    dexElements = elements.toArray(new Element[0]);
  }

  private static Element[] makeDexElements(List<File> files, File optimizedDirectory, List<IOException> suppressed,
      ClassLoader loader) {
    List<Element> elements = new ArrayList<>();
    for (File file : files) {
      try {
        CodeFile code = file.isDirectory() ? null : CodeFile.open(file.getPath());
        elements.add(new Element(code != null && code.hasCode() ? new DexFile(code, file.getPath()) : null, file));
        if (code != null && !code.hasCode()) {
          suppressed.add(new IOException("No original dex files found for dex location " + file));
        }
      } catch (IOException unreadable) {
        suppressed.add(unreadable);
      }
    }
    return elements.toArray(new Element[0]);
  }

  private static Element[] makePathElements(List<File> files, File optimizedDirectory, List<IOException> suppressed) {
    return makeDexElements(files, optimizedDirectory, suppressed, null);
  }

  Class<?> findClass(String name, List<Throwable> suppressed) {
    for (Element element : dexElements) {
      if (element.dexFile == null) continue;
      Class<?> found = element.dexFile.loadClassBinaryName(name, definingContext, suppressed);
      if (found != null) return found;
    }
    synchronized (this) {
      suppressed.addAll(dexElementsSuppressedExceptions);
    }
    return null;
  }

  List<URL> findResources(String name, int limit) {
    List<URL> found = new ArrayList<>();
    for (Element element : dexElements) {
      URL url = found.size() < limit ? element.findResource(name) : null;
      if (url != null) found.add(url);
    }
    return found;
  }

  String findLibrary(String name) {
    String path = NativeLibraries.find(name, nativeLibraryDirectories);
    if (path == null) NativeLibraries.check(name, getDexPaths());
    return path;
  }

  private List<File> getDexPaths() {
    List<File> paths = new ArrayList<>();
    for (Element element : dexElements) {
      if (element.path != null) paths.add(element.path);
    }
    return paths;
  }

  @Override
  public String toString() {
    return "DexPathList[" + Arrays.toString(dexElements) + ",nativeLibraryDirectories=" + nativeLibraryDirectories
        + "]";
  }

  static final class Element {
    private final DexFile dexFile; // Null if there are only resources.
    private final File path; // Null for a dex file in memory.
    private URLClassLoader resources;

    Element(DexFile dexFile, File path) {
      this.dexFile = dexFile;
      this.path = path;
    }

    private boolean isBareDex() { return path == null || path.getName().endsWith(".dex"); }

    synchronized URL findResource(String name) {
      if (isBareDex()) return null;
      try {
        if (resources == null) resources = new URLClassLoader(new URL[] {path.toURI().toURL()}, null);
      } catch (IOException malformed) {
        throw new UncheckedIOException(malformed);
      }
      return resources.findResource(name);
    }

    @Override
    public String toString() {
      if (isBareDex()) return "dex file \"" + dexFile + "\"";
      return (path.isDirectory() ? "directory \"" : "zip file \"") + path + "\"";
    }
  }
}
