package hexart.android;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Says why a library that only an APK has cannot be loaded. */
public final class NativeLibraries {
  private NativeLibraries() {}

  public static List<File> splitPath(String path) {
    List<File> files = new ArrayList<>();
    for (String part : path == null ? new String[0] : path.split(File.pathSeparator)) {
      if (!part.isEmpty()) files.add(new File(part));
    }
    return files;
  }

  /** Null if none of the folders has the library. */
  public static String find(String name, List<File> folders) {
    for (File folder : folders) {
      File library = new File(folder, System.mapLibraryName(name));
      if (library.isFile()) return library.getAbsolutePath();
    }
    return null;
  }

  /** Throws if one of the archives has the library, and the JDK's own search is bound to fail. */
  public static void check(String name, List<File> archives) {
    for (String property : List.of("sun.boot.library.path", "java.library.path")) {
      if (find(name, splitPath(System.getProperty(property))) != null) return;
    }
    String file = System.mapLibraryName(name);
    for (File archive : archives) {
      for (String entry : entriesOf(archive)) {
        if (entry.startsWith("lib/") && entry.endsWith("/" + file)) {
          throw new UnsatisfiedLinkError(archive + " has " + entry + ", but an APK's bionic .so files are out of scope"
              + " for hexart; put a build of " + file + " for Linux with glibc on java.library.path");
        }
      }
    }
  }

  /** The VM calls this for the system class loader. */
  private static void checkClassPath(String name) { check(name, splitPath(System.getProperty("java.class.path"))); }

  private static String[] entriesOf(File archive) {
    try {
      return CodeFile.openForEntries(archive.getPath()).entryNames();
    } catch (IOException notAnArchive) {
      return new String[0];
    }
  }
}
