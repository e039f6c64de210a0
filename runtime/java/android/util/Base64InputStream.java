package android.util;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

public class Base64InputStream extends FilterInputStream {
  private final Base64.Coder coder;
  private final byte[] chunk = new byte[2048];
  private byte[] ready = {};
  private int position;
  private boolean hasEnded;

  public Base64InputStream(InputStream in, int flags) { this(in, flags, false); }

  public Base64InputStream(InputStream in, int flags, boolean encode) {
    super(in);
    coder = encode ? new Base64.Encoder(flags) : new Base64.Decoder(flags);
  }

  @Override public boolean markSupported() { return false; }
  @Override public void mark(int readLimit) { throw new UnsupportedOperationException(); }
  @Override public void reset() { throw new UnsupportedOperationException(); }
  @Override public int available() { return ready.length - position; }
  @Override public int read() throws IOException { return refill() ? ready[position++] & 0xff : -1; }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (!refill()) return -1;
    int count = Math.min(length, available());
    System.arraycopy(ready, position, bytes, offset, count);
    position += count;
    return count;
  }

  @Override
  public long skip(long wanted) throws IOException {
    int count = wanted > 0 && refill() ? (int) Math.min(wanted, available()) : 0;
    position += count;
    return count;
  }

  private boolean refill() throws IOException {
    while (position == ready.length && !hasEnded) {
      int count = in.read(chunk);
      hasEnded = count < 0;
      byte[] more = coder.process(chunk, 0, Math.max(count, 0), hasEnded);
      if (more == null) throw new Base64DataException("bad base-64");
      ready = more;
      position = 0;
    }
    return position < ready.length;
  }
}
