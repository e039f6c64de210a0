package android.app;

import static android.system.OsConstants.O_CLOEXEC;
import static android.system.OsConstants.O_RDONLY;
import static java.nio.charset.StandardCharsets.UTF_8;

import android.system.ErrnoException;
import android.system.Os;
import android.system.StructStat;
import android.util.Log;
import hexart.android.Linux;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import jdk.internal.access.SharedSecrets;

/**
 * A file of preferences that several processes may use. It is only ever replaced by a rename, so a crash leaves the old
 * contents or the new. A writer locks the folder, and changes what is in the file by then.
 */
final class PreferencesFile {
  private final File file;
  private Map<String, Object> values = Map.of();
  private StructStat stamp; // Of the file that has those values; null if there is none.
  private FileInputStream held; // Keeps that file's inode number from being given to a later one.

  PreferencesFile(File file) { this.file = file; }

  /** The very same map for as long as the file is the same. It must not be changed. */
  synchronized Map<String, Object> read() {
    StructStat now = stat();
    if (now == null ? stamp == null : stamp != null && isSameFile(now, stamp)) return values;
    values = Map.of();
    stamp = now;
    try {
      if (now != null) values = PreferencesXml.parse(hold());
    } catch (IOException unreadable) {
      Log.w("SharedPreferences", "cannot read " + file + ": " + unreadable.getMessage());
    }
    return values;
  }

  /** Returns once the result is on the disk. */
  void update(Consumer<Map<String, Object>> change) throws IOException {
    whileLocked(folder -> {
      Map<String, Object> before = read();
      Map<String, Object> after = new HashMap<>(before);
      change.accept(after);
      if (after.equals(before) && file.exists()) return;
      File next = new File(file.getPath() + ".new");
      try (FileOutputStream out = new FileOutputStream(next)) {
        out.write(PreferencesXml.format(after).getBytes(UTF_8));
        out.getFD().sync();
      }
      replaceWith(next, after);
      Os.fsync(folder);
    });
  }

  void delete() throws IOException { whileLocked(folder -> Files.deleteIfExists(file.toPath())); }

  @Override public String toString() { return file.getPath(); }

  private interface LockedWork {
    void run(FileDescriptor folder) throws IOException, ErrnoException;
  }

  private void whileLocked(LockedWork work) throws IOException {
    try {
      FileDescriptor folder =
          Os.open(ContextImpl.privateFolder(file.getParentFile()).getPath(), O_RDONLY | O_CLOEXEC, 0);
      try {
        Linux.check("flock", Linux.flock(SharedSecrets.getJavaIOFileDescriptorAccess().get(folder)));
        work.run(folder);
      } finally {
        Os.close(folder);
      }
    } catch (ErrnoException failure) {
      throw failure.rethrowAsIOException();
    }
  }

  private synchronized void replaceWith(File next, Map<String, Object> contents) throws IOException, ErrnoException {
    Os.rename(next.getPath(), file.getPath());
    hold();
    values = contents;
  }

  private FileInputStream hold() throws IOException {
    if (held != null) held.close();
    held = new FileInputStream(file);
    try {
      stamp = Os.fstat(held.getFD());
    } catch (ErrnoException failure) {
      throw failure.rethrowAsIOException();
    }
    return held;
  }

  private StructStat stat() {
    try {
      return stamp != null || file.exists() ? Os.stat(file.getPath()) : null;
    } catch (ErrnoException absent) {
      return null;
    }
  }

  private static boolean isSameFile(StructStat a, StructStat b) {
    return a.st_ino == b.st_ino && a.st_size == b.st_size && a.st_mtim.equals(b.st_mtim);
  }
}
