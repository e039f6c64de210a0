import static android.system.OsConstants.*;

import android.system.ErrnoException;
import android.system.Os;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.nio.ByteBuffer;

public class SystemCalls {
    static void refused(int errno, String message, Check.Action action) {
        Check.same(Check.fails(ErrnoException.class, message, action).errno, errno);
    }

    public static void main(String[] arguments) throws Exception {
        Os.mkdir("folder", 0700);
        refused(EEXIST, "mkdir failed: EEXIST (File exists)", () -> Os.mkdir("folder", 0700));
        refused(ENOENT, "access failed: ENOENT", () -> Os.access("absent", F_OK));
        refused(EINVAL, "EINVAL", () -> Os.stat("folder\0"));
        FileDescriptor file = Os.open("folder/file", O_RDWR | O_CREAT | O_EXCL, 0600);
        Check.same(Os.write(file, "xhello".getBytes(), 1, 5), 5);
        Os.pwrite(file, ByteBuffer.wrap("J".getBytes()), 0);
        Check.same(Os.lseek(file, 0, SEEK_SET), 0L);
        Check.same(new String(new FileInputStream(file).readAllBytes()), "Jello");
        Os.ftruncate(file, 5L << 30);
        Check.same(Os.fstat(file).st_size, 5L << 30);
        Os.close(file);
        refused(EBADF, "read failed", () -> Os.read(file, new byte[1], 0, 1));
        refused(ENOTEMPTY, "remove failed", () -> Os.remove("folder"));

        Os.symlink("folder/file", "link");
        Os.chmod("link", 0640);
        Check.same(Os.readlink("link"), "folder/file");
        Check.holds(S_ISLNK(Os.lstat("link").st_mode) && Os.stat("link").st_mode == (S_IFREG | 0640));
        Check.holds(Os.statvfs(".").f_namemax > 0 && Os.sysconf(_SC_PAGESIZE) >= 4096);

        FileDescriptor[] pipe = Os.pipe();
        Os.fcntlInt(pipe[0], F_SETFL, O_NONBLOCK);
        ByteBuffer buffer = ByteBuffer.allocateDirect(8);
        refused(EAGAIN, "EAGAIN", () -> Os.read(pipe[0], buffer));
        Os.write(pipe[1], new byte[3], 0, 3);
        Check.holds(Os.read(pipe[0], buffer) == 3 && buffer.position() == 3);

        Os.setenv("HEXART_TEST", "1", true);
        Os.setenv("HEXART_TEST", "2", false);
        Check.same(Os.getenv("HEXART_TEST"), "1");
        Check.same((long) Os.getpid(), ProcessHandle.current().pid());
        Check.same(Os.uname().sysname, "Linux");
        Check.same(errnoName(EPERM), "EPERM");
    }
}
