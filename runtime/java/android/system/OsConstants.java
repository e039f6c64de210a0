package android.system;

import static hexart.android.Linux.constant;

import hexart.android.Linux;

/** The values are this machine's, so none is a compile-time constant. */
public final class OsConstants {
  public static final int E2BIG = constant("E2BIG");
  public static final int EACCES = constant("EACCES");
  public static final int EADDRINUSE = constant("EADDRINUSE");
  public static final int EADDRNOTAVAIL = constant("EADDRNOTAVAIL");
  public static final int EAFNOSUPPORT = constant("EAFNOSUPPORT");
  public static final int EAGAIN = constant("EAGAIN");
  public static final int EALREADY = constant("EALREADY");
  public static final int EBADF = constant("EBADF");
  public static final int EBADMSG = constant("EBADMSG");
  public static final int EBUSY = constant("EBUSY");
  public static final int ECANCELED = constant("ECANCELED");
  public static final int ECHILD = constant("ECHILD");
  public static final int ECONNABORTED = constant("ECONNABORTED");
  public static final int ECONNREFUSED = constant("ECONNREFUSED");
  public static final int ECONNRESET = constant("ECONNRESET");
  public static final int EDEADLK = constant("EDEADLK");
  public static final int EDOM = constant("EDOM");
  public static final int EDQUOT = constant("EDQUOT");
  public static final int EEXIST = constant("EEXIST");
  public static final int EFAULT = constant("EFAULT");
  public static final int EFBIG = constant("EFBIG");
  public static final int EHOSTUNREACH = constant("EHOSTUNREACH");
  public static final int EILSEQ = constant("EILSEQ");
  public static final int EINPROGRESS = constant("EINPROGRESS");
  public static final int EINTR = constant("EINTR");
  public static final int EINVAL = constant("EINVAL");
  public static final int EIO = constant("EIO");
  public static final int EISCONN = constant("EISCONN");
  public static final int EISDIR = constant("EISDIR");
  public static final int ELOOP = constant("ELOOP");
  public static final int EMFILE = constant("EMFILE");
  public static final int EMLINK = constant("EMLINK");
  public static final int EMSGSIZE = constant("EMSGSIZE");
  public static final int ENAMETOOLONG = constant("ENAMETOOLONG");
  public static final int ENETDOWN = constant("ENETDOWN");
  public static final int ENETUNREACH = constant("ENETUNREACH");
  public static final int ENFILE = constant("ENFILE");
  public static final int ENOBUFS = constant("ENOBUFS");
  public static final int ENODATA = constant("ENODATA");
  public static final int ENODEV = constant("ENODEV");
  public static final int ENOENT = constant("ENOENT");
  public static final int ENOEXEC = constant("ENOEXEC");
  public static final int ENOLCK = constant("ENOLCK");
  public static final int ENOMEM = constant("ENOMEM");
  public static final int ENOSPC = constant("ENOSPC");
  public static final int ENOSYS = constant("ENOSYS");
  public static final int ENOTCONN = constant("ENOTCONN");
  public static final int ENOTDIR = constant("ENOTDIR");
  public static final int ENOTEMPTY = constant("ENOTEMPTY");
  public static final int ENOTSOCK = constant("ENOTSOCK");
  public static final int ENOTSUP = constant("ENOTSUP");
  public static final int ENOTTY = constant("ENOTTY");
  public static final int ENXIO = constant("ENXIO");
  public static final int EOPNOTSUPP = constant("EOPNOTSUPP");
  public static final int EOVERFLOW = constant("EOVERFLOW");
  public static final int EPERM = constant("EPERM");
  public static final int EPIPE = constant("EPIPE");
  public static final int EPROTO = constant("EPROTO");
  public static final int ERANGE = constant("ERANGE");
  public static final int EROFS = constant("EROFS");
  public static final int ESPIPE = constant("ESPIPE");
  public static final int ESRCH = constant("ESRCH");
  public static final int ESTALE = constant("ESTALE");
  public static final int ETIMEDOUT = constant("ETIMEDOUT");
  public static final int ETXTBSY = constant("ETXTBSY");
  public static final int EXDEV = constant("EXDEV");

  public static final int EXIT_FAILURE = constant("EXIT_FAILURE");
  public static final int EXIT_SUCCESS = constant("EXIT_SUCCESS");
  public static final int STDERR_FILENO = constant("STDERR_FILENO");
  public static final int STDIN_FILENO = constant("STDIN_FILENO");
  public static final int STDOUT_FILENO = constant("STDOUT_FILENO");

  public static final int F_OK = constant("F_OK");
  public static final int R_OK = constant("R_OK");
  public static final int W_OK = constant("W_OK");
  public static final int X_OK = constant("X_OK");
  public static final int SEEK_CUR = constant("SEEK_CUR");
  public static final int SEEK_END = constant("SEEK_END");
  public static final int SEEK_SET = constant("SEEK_SET");
  public static final int FD_CLOEXEC = constant("FD_CLOEXEC");
  public static final int F_DUPFD = constant("F_DUPFD");
  public static final int F_DUPFD_CLOEXEC = constant("F_DUPFD_CLOEXEC");
  public static final int F_GETFD = constant("F_GETFD");
  public static final int F_GETFL = constant("F_GETFL");
  public static final int F_SETFD = constant("F_SETFD");
  public static final int F_SETFL = constant("F_SETFL");

  public static final int O_ACCMODE = constant("O_ACCMODE");
  public static final int O_APPEND = constant("O_APPEND");
  public static final int O_CLOEXEC = constant("O_CLOEXEC");
  public static final int O_CREAT = constant("O_CREAT");
  public static final int O_DSYNC = constant("O_DSYNC");
  public static final int O_EXCL = constant("O_EXCL");
  public static final int O_NOCTTY = constant("O_NOCTTY");
  public static final int O_NOFOLLOW = constant("O_NOFOLLOW");
  public static final int O_NONBLOCK = constant("O_NONBLOCK");
  public static final int O_RDONLY = constant("O_RDONLY");
  public static final int O_RDWR = constant("O_RDWR");
  public static final int O_SYNC = constant("O_SYNC");
  public static final int O_TRUNC = constant("O_TRUNC");
  public static final int O_WRONLY = constant("O_WRONLY");

  public static final int S_IFBLK = constant("S_IFBLK");
  public static final int S_IFCHR = constant("S_IFCHR");
  public static final int S_IFDIR = constant("S_IFDIR");
  public static final int S_IFIFO = constant("S_IFIFO");
  public static final int S_IFLNK = constant("S_IFLNK");
  public static final int S_IFMT = constant("S_IFMT");
  public static final int S_IFREG = constant("S_IFREG");
  public static final int S_IFSOCK = constant("S_IFSOCK");
  public static final int S_IRGRP = constant("S_IRGRP");
  public static final int S_IROTH = constant("S_IROTH");
  public static final int S_IRUSR = constant("S_IRUSR");
  public static final int S_IRWXG = constant("S_IRWXG");
  public static final int S_IRWXO = constant("S_IRWXO");
  public static final int S_IRWXU = constant("S_IRWXU");
  public static final int S_ISGID = constant("S_ISGID");
  public static final int S_ISUID = constant("S_ISUID");
  public static final int S_ISVTX = constant("S_ISVTX");
  public static final int S_IWGRP = constant("S_IWGRP");
  public static final int S_IWOTH = constant("S_IWOTH");
  public static final int S_IWUSR = constant("S_IWUSR");
  public static final int S_IXGRP = constant("S_IXGRP");
  public static final int S_IXOTH = constant("S_IXOTH");
  public static final int S_IXUSR = constant("S_IXUSR");

  public static final int MAP_ANONYMOUS = constant("MAP_ANONYMOUS");
  public static final int MAP_FIXED = constant("MAP_FIXED");
  public static final int MAP_PRIVATE = constant("MAP_PRIVATE");
  public static final int MAP_SHARED = constant("MAP_SHARED");
  public static final int MS_ASYNC = constant("MS_ASYNC");
  public static final int MS_INVALIDATE = constant("MS_INVALIDATE");
  public static final int MS_SYNC = constant("MS_SYNC");
  public static final int PROT_EXEC = constant("PROT_EXEC");
  public static final int PROT_NONE = constant("PROT_NONE");
  public static final int PROT_READ = constant("PROT_READ");
  public static final int PROT_WRITE = constant("PROT_WRITE");

  public static final int SIGABRT = constant("SIGABRT");
  public static final int SIGALRM = constant("SIGALRM");
  public static final int SIGBUS = constant("SIGBUS");
  public static final int SIGCHLD = constant("SIGCHLD");
  public static final int SIGCONT = constant("SIGCONT");
  public static final int SIGFPE = constant("SIGFPE");
  public static final int SIGHUP = constant("SIGHUP");
  public static final int SIGILL = constant("SIGILL");
  public static final int SIGINT = constant("SIGINT");
  public static final int SIGKILL = constant("SIGKILL");
  public static final int SIGPIPE = constant("SIGPIPE");
  public static final int SIGQUIT = constant("SIGQUIT");
  public static final int SIGSEGV = constant("SIGSEGV");
  public static final int SIGSTOP = constant("SIGSTOP");
  public static final int SIGTERM = constant("SIGTERM");
  public static final int SIGTRAP = constant("SIGTRAP");
  public static final int SIGTSTP = constant("SIGTSTP");
  public static final int SIGUSR1 = constant("SIGUSR1");
  public static final int SIGUSR2 = constant("SIGUSR2");
  public static final int SIGWINCH = constant("SIGWINCH");

  public static final int _SC_ARG_MAX = constant("_SC_ARG_MAX");
  public static final int _SC_AVPHYS_PAGES = constant("_SC_AVPHYS_PAGES");
  public static final int _SC_CLK_TCK = constant("_SC_CLK_TCK");
  public static final int _SC_NPROCESSORS_CONF = constant("_SC_NPROCESSORS_CONF");
  public static final int _SC_NPROCESSORS_ONLN = constant("_SC_NPROCESSORS_ONLN");
  public static final int _SC_OPEN_MAX = constant("_SC_OPEN_MAX");
  public static final int _SC_PAGESIZE = constant("_SC_PAGESIZE");
  public static final int _SC_PAGE_SIZE = constant("_SC_PAGE_SIZE");
  public static final int _SC_PHYS_PAGES = constant("_SC_PHYS_PAGES");

  private OsConstants() {}

  public static String errnoName(int errno) { return Linux.errorName(errno); }

  public static boolean S_ISBLK(int mode) { return (mode & S_IFMT) == S_IFBLK; }
  public static boolean S_ISCHR(int mode) { return (mode & S_IFMT) == S_IFCHR; }
  public static boolean S_ISDIR(int mode) { return (mode & S_IFMT) == S_IFDIR; }
  public static boolean S_ISFIFO(int mode) { return (mode & S_IFMT) == S_IFIFO; }
  public static boolean S_ISLNK(int mode) { return (mode & S_IFMT) == S_IFLNK; }
  public static boolean S_ISREG(int mode) { return (mode & S_IFMT) == S_IFREG; }
  public static boolean S_ISSOCK(int mode) { return (mode & S_IFMT) == S_IFSOCK; }
}
