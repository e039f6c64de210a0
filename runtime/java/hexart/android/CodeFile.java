package hexart.android;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import jdk.internal.ref.CleanerFactory;

/** A dex file or an archive, read by the VM. The classes defined from it outlive this object. */
public final class CodeFile {
  private final long handle;

  private CodeFile(long handle) {
    this.handle = handle;
    CleanerFactory.cleaner().register(this, () -> release(handle));
  }

  public static CodeFile open(String path) throws IOException {
    return new CodeFile(openPath(path.getBytes(UTF_8), true));
  }

  public static CodeFile open(byte[] contents, String name) throws IOException {
    return new CodeFile(openMemory(contents, name));
  }

  /** Leaves the archive's dex files unread. */
  public static CodeFile openForEntries(String path) throws IOException {
    return new CodeFile(openPath(path.getBytes(UTF_8), false));
  }

  public boolean hasCode() { return hasCode0(handle); }
  public String[] classNames() { return classNames0(handle); }
  public boolean hasEntry(String name) { return hasEntry0(handle, name.getBytes(UTF_8)); }
  public String[] entryNames() { return entryNames0(handle); }

  /** Null if the file has no such class. If the loader has one of that name already, that is the result. */
  public Class<?> defineClass(String name, ClassLoader loader) { return defineClass0(handle, name, loader); }

  /** Null if there is no such entry. */
  public byte[] read(String name) throws IOException { return read0(handle, name.getBytes(UTF_8)); }

  private static native long openPath(byte[] path, boolean readsCode) throws IOException;
  private static native long openMemory(byte[] contents, String name) throws IOException;
  private static native void release(long handle);
  private native boolean hasCode0(long handle);
  private native String[] classNames0(long handle);
  private native Class<?> defineClass0(long handle, String name, ClassLoader loader);
  private native boolean hasEntry0(long handle, byte[] name);
  private native String[] entryNames0(long handle);
  private native byte[] read0(long handle, byte[] name) throws IOException;
}
