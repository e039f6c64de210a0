package android.content.res;

import hexart.android.CodeFile;
import hexart.android.NativeLibraries;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;

/** Reads the files of APKs, other archives and folders. Of two with one name, the earlier source's counts. */
public final class AssetManager implements AutoCloseable {
  public static final int ACCESS_UNKNOWN = 0, ACCESS_RANDOM = 1, ACCESS_STREAMING = 2, ACCESS_BUFFER = 3;

  private static final String MANIFEST = "AndroidManifest.xml";

  /** The archive is null for a folder. */
  private record Source(File path, CodeFile archive) {
    byte[] read(String name) throws IOException {
      if (archive != null) return archive.read(name);
      File file = new File(path, name);
      return file.isFile() && !("/" + name).contains("/../") ? Files.readAllBytes(file.toPath()) : null;
    }

    void list(String prefix, Set<String> names) {
      if (archive == null) {
        names.addAll(List.of(Objects.requireNonNullElse(new File(path, prefix).list(), new String[0])));
        return;
      }
      for (String entry : archive.entryNames()) {
        if (entry.startsWith(prefix) && !entry.equals(prefix)) {
          names.add(entry.substring(prefix.length()).split("/", 2)[0]);
        }
      }
    }
  }

  private final List<Source> sources = new CopyOnWriteArrayList<>();

  public AssetManager() {}

  /** Not Android's: it adds each entry of a class path. */
  public AssetManager(String classPath) {
    for (File entry : NativeLibraries.splitPath(classPath)) addAssetPath(entry.getPath());
  }

  /** Zero if the path cannot be read. */
  public int addAssetPath(String path) {
    File file = new File(path).getAbsoluteFile();
    try {
      sources.add(new Source(file, file.isDirectory() ? null : CodeFile.openForEntries(path)));
      return sources.size();
    } catch (IOException unreadable) {
      return 0;
    }
  }

  public InputStream open(String name) throws IOException { return open(name, ACCESS_STREAMING); }

  public InputStream open(String name, int accessMode) throws IOException {
    byte[] bytes = read("assets/".concat(name));
    if (bytes == null) throw new FileNotFoundException(name);
    return new ByteArrayInputStream(bytes);
  }

  public InputStream openNonAsset(String name) throws IOException {
    byte[] bytes = read(name);
    if (bytes == null) throw new FileNotFoundException(name);
    return new ByteArrayInputStream(bytes);
  }

  /** The files and folders right in that folder, sorted. */
  public String[] list(String folder) throws IOException {
    Set<String> names = new TreeSet<>();
    for (Source source : sources) source.list(("assets/" + folder + "/").replaceAll("/+", "/"), names);
    return names.toArray(new String[0]);
  }

  @Override public void close() {}

  /** Not Android's: the first APK, else the first source. */
  public String mainPath() {
    for (Source source : sources) {
      if (source.archive != null && source.archive.hasEntry(MANIFEST)) return source.path.getPath();
    }
    return sources.isEmpty() ? null : sources.get(0).path.getPath();
  }

  /** Not Android's. Null unless there is a compiled manifest that names a package. */
  public String manifestPackage() {
    try {
      byte[] manifest = read(MANIFEST);
      return manifest != null ? Chunk.of(manifest).rootAttribute("package") : null;
    } catch (IOException | IndexOutOfBoundsException malformed) {
      return null;
    }
  }

  /** Null if no source has the file. */
  byte[] read(String name) throws IOException {
    for (Source source : sources) {
      byte[] bytes = source.read(name);
      if (bytes != null) return bytes;
    }
    return null;
  }
}
