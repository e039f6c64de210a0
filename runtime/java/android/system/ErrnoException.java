package android.system;

import hexart.android.Linux;
import java.io.IOException;
import java.net.SocketException;

public final class ErrnoException extends Exception {
  public final int errno;
  private final String functionName;

  public ErrnoException(String functionName, int errno) {
    this.functionName = functionName;
    this.errno = errno;
  }

  public ErrnoException(String functionName, int errno, Throwable cause) {
    this(functionName, errno);
    initCause(cause);
  }

  @Override
  public String getMessage() {
    String name = Linux.errorName(errno);
    return functionName + " failed: " + (name != null ? name : "errno " + errno) + " (" + Linux.strerror(errno) + ")";
  }

  public IOException rethrowAsIOException() throws IOException { throw new IOException(getMessage(), this); }

  public SocketException rethrowAsSocketException() throws SocketException {
    throw (SocketException) new SocketException(getMessage()).initCause(this);
  }
}
