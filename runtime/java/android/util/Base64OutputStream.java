package android.util;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

public class Base64OutputStream extends FilterOutputStream {
  private final Base64.Coder coder;
  private final boolean closesTarget;

  public Base64OutputStream(OutputStream out, int flags) { this(out, flags, true); }

  public Base64OutputStream(OutputStream out, int flags, boolean encode) {
    super(out);
    coder = encode ? new Base64.Encoder(flags) : new Base64.Decoder(flags);
    closesTarget = (flags & Base64.NO_CLOSE) == 0;
  }

  @Override public void write(int value) throws IOException { write(new byte[] {(byte) value}, 0, 1); }

  @Override
  public void write(byte[] bytes, int offset, int size) throws IOException {
    pass(bytes, offset, size, false);
  }

  @Override
  public void close() throws IOException {
    try (OutputStream closed = closesTarget ? out : null) {
      pass(new byte[0], 0, 0, true);
      if (closed == null) out.flush();
    }
  }

  private void pass(byte[] bytes, int offset, int length, boolean isLast) throws IOException {
    byte[] output = coder.process(bytes, offset, length, isLast);
    if (output == null) throw new Base64DataException("bad base-64");
    if (output.length != 0) out.write(output);
  }
}
