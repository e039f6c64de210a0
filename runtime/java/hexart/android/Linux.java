package hexart.android;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.system.ErrnoException;
import android.system.OsConstants;

/** System calls. Each gives the C function's result, or the negated errno; addresses are those of native memory. */
public final class Linux {
  public static final int CLOCK_PROCESS_CPUTIME = 2;
  public static final int CLOCK_THREAD_CPUTIME = 3;
  public static final int CLOCK_BOOTTIME = 7;

  private Linux() {}

  public static long check(String function, long result) throws ErrnoException {
    if (result < 0) throw new ErrnoException(function, (int) -result);
    return result;
  }

  /** C would silently cut the text short at a NUL. */
  public static byte[] text(String text) throws ErrnoException {
    if (text.indexOf('\0') >= 0) throw new ErrnoException("path", OsConstants.EINVAL);
    return text.getBytes(UTF_8);
  }

  public static native int constant(String name);
  public static native String[] environ();
  public static native String errorName(int errno);
  public static native String strerror(int errno);
  public static native String[] uname();

  public static native long access(byte[] path, long mode);
  public static native long chmod(byte[] path, long mode);
  public static native long chown(byte[] path, long uid, long gid);
  /** In nanoseconds. */
  public static native long clock(long id);
  public static native long close(long fd);
  public static native long dup(long fd);
  public static native long dup2(long fd, long newFd);
  public static native long fallocate(long fd, long offset, long length);
  public static native long fchmod(long fd, long mode);
  public static native long fchown(long fd, long uid, long gid);
  public static native long fcntl(long fd, long command, long argument);
  public static native long fdatasync(long fd);
  /** Waits for an exclusive lock. */
  public static native long flock(long fd);
  public static native long fstat(long fd, long fields);
  public static native long fstatvfs(long fd, long fields);
  public static native long fsync(long fd);
  public static native long ftruncate(long fd, long length);
  public static native long getegid();
  public static native long geteuid();
  public static native long getgid();
  public static native long getpid();
  public static native long getppid();
  public static native long gettid();
  public static native long getuid();
  public static native long isatty(long fd);
  public static native long kill(long pid, long signal);
  public static native long lchown(byte[] path, long uid, long gid);
  public static native long link(byte[] oldPath, byte[] newPath);
  public static native long lseek(long fd, long offset, long whence);
  public static native long lstat(byte[] path, long fields);
  public static native long mkdir(byte[] path, long mode);
  public static native long mkfifo(byte[] path, long mode);
  public static native long mmap(long address, long size, long protection, long flags, long fd, long offset);
  public static native long msync(long address, long size, long flags);
  public static native long munmap(long address, long size);
  public static native long open(byte[] path, long flags, long mode);
  public static native long pipe(long fds);
  public static native long pread(long fd, long address, long size, long offset);
  public static native long pwrite(long fd, long address, long size, long offset);
  public static native long read(long fd, long address, long size);
  public static native long readlink(byte[] path, long address, long size);
  public static native long remove(byte[] path);
  public static native long rename(byte[] oldPath, byte[] newPath);
  public static native long setenv(byte[] name, byte[] value, long overwrite);
  public static native long stat(byte[] path, long fields);
  public static native long statvfs(byte[] path, long fields);
  public static native long symlink(byte[] target, byte[] path);
  public static native long sysconf(long name);
  public static native long umask(long mask);
  public static native long unlink(byte[] path);
  public static native long unsetenv(byte[] name);
  public static native long write(long fd, long address, long size);
}
