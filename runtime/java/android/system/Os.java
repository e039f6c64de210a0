package android.system;

import static hexart.android.Linux.check;
import static hexart.android.Linux.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import hexart.android.Linux;
import java.io.FileDescriptor;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import jdk.internal.access.JavaIOFileDescriptorAccess;
import jdk.internal.access.SharedSecrets;

/** A call that a signal interrupts is restarted. */
public final class Os {
  private static final JavaIOFileDescriptorAccess DESCRIPTORS = SharedSecrets.getJavaIOFileDescriptorAccess();
  private static final int PATH_MAX = 4096;
  private static final int STRUCTURE_BYTES = 16 * Long.BYTES;

  private Os() {}

  // The process.

  public static int getegid() { return (int) Linux.getegid(); }
  public static int geteuid() { return (int) Linux.geteuid(); }
  public static int getgid() { return (int) Linux.getgid(); }
  public static int getpid() { return (int) Linux.getpid(); }
  public static int getppid() { return (int) Linux.getppid(); }
  public static int gettid() { return (int) Linux.gettid(); }
  public static int getuid() { return (int) Linux.getuid(); }
  public static void kill(int pid, int signal) throws ErrnoException { check("kill", Linux.kill(pid, signal)); }
  public static String strerror(int errno) { return Linux.strerror(errno); }
  public static long sysconf(int name) { return Math.max(Linux.sysconf(name), -1); }

  public static int umask(int mask) {
    if ((mask & 0777) != mask) throw new IllegalArgumentException("Invalid umask: " + mask);
    return (int) Linux.umask(mask);
  }

  public static StructUtsname uname() {
    String[] names = Linux.uname();
    return new StructUtsname(names[0], names[1], names[2], names[3], names[4]);
  }

  // The environment. The lock keeps a reader from meeting a table that setenv is replacing.

  public static synchronized String[] environ() { return Linux.environ(); }

  public static String getenv(String name) {
    String prefix = name.concat("=");
    for (String variable : environ()) {
      if (variable.startsWith(prefix)) return variable.substring(prefix.length());
    }
    return null;
  }

  public static synchronized void setenv(String name, String value, boolean overwrite) throws ErrnoException {
    check("setenv", Linux.setenv(text(name), text(value), overwrite ? 1 : 0));
  }

  public static synchronized void unsetenv(String name) throws ErrnoException {
    check("unsetenv", Linux.unsetenv(text(name)));
  }

  // Paths.

  public static boolean access(String path, int mode) throws ErrnoException {
    return check("access", Linux.access(text(path), mode)) == 0;
  }

  public static void chmod(String path, int mode) throws ErrnoException {
    check("chmod", Linux.chmod(text(path), mode));
  }

  public static void chown(String path, int uid, int gid) throws ErrnoException {
    check("chown", Linux.chown(text(path), uid, gid));
  }

  public static void lchown(String path, int uid, int gid) throws ErrnoException {
    check("lchown", Linux.lchown(text(path), uid, gid));
  }

  public static void link(String oldPath, String newPath) throws ErrnoException {
    check("link", Linux.link(text(oldPath), text(newPath)));
  }

  public static void symlink(String target, String path) throws ErrnoException {
    check("symlink", Linux.symlink(text(target), text(path)));
  }

  public static void mkdir(String path, int mode) throws ErrnoException {
    check("mkdir", Linux.mkdir(text(path), mode));
  }

  public static void mkfifo(String path, int mode) throws ErrnoException {
    check("mkfifo", Linux.mkfifo(text(path), mode));
  }

  public static void rename(String oldPath, String newPath) throws ErrnoException {
    check("rename", Linux.rename(text(oldPath), text(newPath)));
  }

  public static void remove(String path) throws ErrnoException { check("remove", Linux.remove(text(path))); }
  public static void unlink(String path) throws ErrnoException { check("unlink", Linux.unlink(text(path))); }

  public static String readlink(String path) throws ErrnoException {
    byte[] name = text(path);
    byte[] target = new byte[PATH_MAX];
    int length = input("readlink", target, 0, PATH_MAX, address -> Linux.readlink(name, address, PATH_MAX));
    return new String(target, 0, length, UTF_8);
  }

  public static StructStat stat(String path) throws ErrnoException {
    byte[] name = text(path);
    return status("stat", fields -> Linux.stat(name, fields));
  }

  public static StructStat lstat(String path) throws ErrnoException {
    byte[] name = text(path);
    return status("lstat", fields -> Linux.lstat(name, fields));
  }

  public static StructStatVfs statvfs(String path) throws ErrnoException {
    byte[] name = text(path);
    return volume("statvfs", fields -> Linux.statvfs(name, fields));
  }

  // Descriptors.

  public static FileDescriptor open(String path, int flags, int mode) throws ErrnoException {
    return descriptor(check("open", Linux.open(text(path), flags, mode)));
  }

  public static void close(FileDescriptor fd) throws ErrnoException {
    int closing = number(fd);
    DESCRIPTORS.set(fd, -1);
    check("close", Linux.close(closing));
  }

  public static FileDescriptor dup(FileDescriptor fd) throws ErrnoException {
    return descriptor(check("dup", Linux.dup(number(fd))));
  }

  public static FileDescriptor dup2(FileDescriptor fd, int newFd) throws ErrnoException {
    return descriptor(check("dup2", Linux.dup2(number(fd), newFd)));
  }

  public static FileDescriptor[] pipe() throws ErrnoException {
    try (NativeBuffer ends = new NativeBuffer(2 * Integer.BYTES)) {
      check("pipe", Linux.pipe(ends.address));
      return new FileDescriptor[] {descriptor(ends.intAt(0)), descriptor(ends.intAt(1))};
    }
  }

  public static void fchmod(FileDescriptor fd, int mode) throws ErrnoException {
    check("fchmod", Linux.fchmod(number(fd), mode));
  }

  public static void fchown(FileDescriptor fd, int uid, int gid) throws ErrnoException {
    check("fchown", Linux.fchown(number(fd), uid, gid));
  }

  public static int fcntlInt(FileDescriptor fd, int command, int argument) throws ErrnoException {
    return (int) check("fcntl", Linux.fcntl(number(fd), command, argument));
  }

  public static void fdatasync(FileDescriptor fd) throws ErrnoException {
    check("fdatasync", Linux.fdatasync(number(fd)));
  }

  public static void fsync(FileDescriptor fd) throws ErrnoException { check("fsync", Linux.fsync(number(fd))); }

  public static void ftruncate(FileDescriptor fd, long length) throws ErrnoException {
    check("ftruncate", Linux.ftruncate(number(fd), length));
  }

  public static void posix_fallocate(FileDescriptor fd, long offset, long length) throws ErrnoException {
    check("posix_fallocate", Linux.fallocate(number(fd), offset, length));
  }

  public static StructStat fstat(FileDescriptor fd) throws ErrnoException {
    return status("fstat", fields -> Linux.fstat(number(fd), fields));
  }

  public static StructStatVfs fstatvfs(FileDescriptor fd) throws ErrnoException {
    return volume("fstatvfs", fields -> Linux.fstatvfs(number(fd), fields));
  }

  public static boolean isatty(FileDescriptor fd) { return Linux.isatty(number(fd)) == 1; }

  public static long lseek(FileDescriptor fd, long offset, int whence) throws ErrnoException {
    return check("lseek", Linux.lseek(number(fd), offset, whence));
  }

  public static int read(FileDescriptor fd, byte[] bytes, int offset, int count)
      throws ErrnoException, InterruptedIOException {
    return input("read", bytes, offset, count, address -> Linux.read(number(fd), address, count));
  }

  public static int pread(FileDescriptor fd, byte[] bytes, int offset, int count, long position)
      throws ErrnoException, InterruptedIOException {
    return input("pread", bytes, offset, count, address -> Linux.pread(number(fd), address, count, position));
  }

  public static int write(FileDescriptor fd, byte[] bytes, int offset, int count)
      throws ErrnoException, InterruptedIOException {
    return output("write", bytes, offset, count, address -> Linux.write(number(fd), address, count));
  }

  public static int pwrite(FileDescriptor fd, byte[] bytes, int offset, int count, long position)
      throws ErrnoException, InterruptedIOException {
    return output("pwrite", bytes, offset, count, address -> Linux.pwrite(number(fd), address, count, position));
  }

  public static int read(FileDescriptor fd, ByteBuffer buffer) throws ErrnoException, InterruptedIOException {
    byte[] bytes = roomIn(buffer);
    return fill(buffer, bytes, read(fd, bytes, 0, bytes.length));
  }

  public static int pread(FileDescriptor fd, ByteBuffer buffer, long position)
      throws ErrnoException, InterruptedIOException {
    byte[] bytes = roomIn(buffer);
    return fill(buffer, bytes, pread(fd, bytes, 0, bytes.length, position));
  }

  public static int write(FileDescriptor fd, ByteBuffer buffer) throws ErrnoException, InterruptedIOException {
    return advance(buffer, write(fd, contentsOf(buffer), 0, buffer.remaining()));
  }

  public static int pwrite(FileDescriptor fd, ByteBuffer buffer, long position)
      throws ErrnoException, InterruptedIOException {
    return advance(buffer, pwrite(fd, contentsOf(buffer), 0, buffer.remaining(), position));
  }

  // Memory.

  public static long mmap(long address, long size, int protection, int flags, FileDescriptor fd, long offset)
      throws ErrnoException {
    return check("mmap", Linux.mmap(address, size, protection, flags, fd != null ? number(fd) : -1, offset));
  }

  public static void msync(long address, long size, int flags) throws ErrnoException {
    check("msync", Linux.msync(address, size, flags));
  }

  public static void munmap(long address, long size) throws ErrnoException {
    check("munmap", Linux.munmap(address, size));
  }

  private static int number(FileDescriptor fd) { return DESCRIPTORS.get(fd); }

  private static FileDescriptor descriptor(long number) {
    FileDescriptor fd = new FileDescriptor();
    DESCRIPTORS.set(fd, (int) number);
    return fd;
  }

  private static int input(String function, byte[] bytes, int offset, int count, LongUnaryOperator call)
      throws ErrnoException {
    Objects.checkFromIndexSize(offset, count, bytes.length);
    try (NativeBuffer buffer = new NativeBuffer(count)) {
      int done = (int) check(function, call.applyAsLong(buffer.address));
      buffer.copyTo(bytes, offset, done);
      return done;
    }
  }

  private static int output(String function, byte[] bytes, int offset, int count, LongUnaryOperator call)
      throws ErrnoException {
    Objects.checkFromIndexSize(offset, count, bytes.length);
    try (NativeBuffer buffer = new NativeBuffer(count)) {
      buffer.copyFrom(bytes, offset, count);
      return (int) check(function, call.applyAsLong(buffer.address));
    }
  }

  private static byte[] roomIn(ByteBuffer buffer) {
    if (buffer.isReadOnly()) throw new ReadOnlyBufferException();
    return new byte[buffer.remaining()];
  }

  private static int fill(ByteBuffer buffer, byte[] bytes, int count) {
    buffer.put(bytes, 0, count);
    return count;
  }

  private static byte[] contentsOf(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return bytes;
  }

  private static int advance(ByteBuffer buffer, int count) {
    buffer.position(buffer.position() + count);
    return count;
  }

  private static StructStat status(String function, LongUnaryOperator call) throws ErrnoException {
    try (NativeBuffer it = new NativeBuffer(STRUCTURE_BYTES)) {
      check(function, call.applyAsLong(it.address));
      return new StructStat(it.longAt(0), it.longAt(1), (int) it.longAt(2), it.longAt(3), (int) it.longAt(4),
          (int) it.longAt(5), it.longAt(6), it.longAt(7), time(it, 8), time(it, 10), time(it, 12), it.longAt(14),
          it.longAt(15));
    }
  }

  private static StructTimespec time(NativeBuffer fields, int index) {
    return new StructTimespec(fields.longAt(index), fields.longAt(index + 1));
  }

  private static StructStatVfs volume(String function, LongUnaryOperator call) throws ErrnoException {
    try (NativeBuffer it = new NativeBuffer(STRUCTURE_BYTES)) {
      check(function, call.applyAsLong(it.address));
      return new StructStatVfs(it.longAt(0), it.longAt(1), it.longAt(2), it.longAt(3), it.longAt(4), it.longAt(5),
          it.longAt(6), it.longAt(7), it.longAt(8), it.longAt(9), it.longAt(10));
    }
  }
}
