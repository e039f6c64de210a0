package android.util;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

public class Base64 {
  public static final int DEFAULT = 0;
  public static final int NO_PADDING = 1;
  public static final int NO_WRAP = 2;
  public static final int CRLF = 4;
  public static final int URL_SAFE = 8;
  public static final int NO_CLOSE = 16;

  private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  private static final byte[] STANDARD = DIGITS.concat("+/").getBytes(ISO_8859_1);
  private static final byte[] WEB_SAFE = DIGITS.concat("-_").getBytes(ISO_8859_1);
  private static final byte[] STANDARD_VALUES = invert(STANDARD);
  private static final byte[] WEB_SAFE_VALUES = invert(WEB_SAFE);

  private Base64() {}

  public static byte[] decode(String text, int flags) { return decode(text.getBytes(), flags); }
  public static byte[] decode(byte[] input, int flags) { return decode(input, 0, input.length, flags); }
  public static byte[] encode(byte[] input, int flags) { return encode(input, 0, input.length, flags); }
  public static String encodeToString(byte[] input, int flags) { return encodeToString(input, 0, input.length, flags); }

  public static byte[] decode(byte[] input, int offset, int length, int flags) {
    byte[] output = new Decoder(flags).process(input, offset, length, true);
    if (output == null) throw new IllegalArgumentException("bad base-64");
    return output;
  }

  public static byte[] encode(byte[] input, int offset, int length, int flags) {
    return new Encoder(flags).process(input, offset, length, true);
  }

  public static String encodeToString(byte[] input, int offset, int length, int flags) {
    return new String(encode(input, offset, length, flags), ISO_8859_1);
  }

  private static byte[] invert(byte[] alphabet) {
    byte[] values = new byte[256];
    Arrays.fill(values, (byte) -1);
    for (int i = 0; i < alphabet.length; i++) values[alphabet[i]] = (byte) i;
    return values;
  }

  private static byte[] trim(byte[] bytes, int size) {
    return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
  }

  interface Coder {
    /** Gives what follows from the input so far, or null if that is malformed. */
    byte[] process(byte[] input, int offset, int length, boolean isLast);
  }

  /** Skips whatever is not in the alphabet. Padding may be left out, but must otherwise be right. */
  static final class Decoder implements Coder {
    private final byte[] values;
    private int bits;
    private int digits; // In the group that is open.
    private int padding;

    Decoder(int flags) { values = (flags & URL_SAFE) != 0 ? WEB_SAFE_VALUES : STANDARD_VALUES; }

    @Override
    public byte[] process(byte[] input, int offset, int length, boolean isLast) {
      byte[] output = new byte[(int) ((length + (long) digits) * 3 / 4)];
      int size = 0;
      for (int i = offset, end = offset + length; i < end; i++) {
        int value = values[input[i] & 0xff];
        if (value >= 0) {
          if (padding != 0) return null;
          bits = bits << 6 | value;
          if (digits != 0) output[size++] = (byte) (bits >> (6 - 2 * digits));
          digits = (digits + 1) & 3;
        } else if (input[i] == '=' && (digits < 2 || digits + ++padding > 4)) {
          return null;
        }
      }
      boolean isCutShort = digits == 1 || (padding != 0 && digits + padding != 4);
      return isLast && isCutShort ? null : trim(output, size);
    }
  }

  static final class Encoder implements Coder {
    private static final int LINE_LENGTH = 76;

    private final int flags;
    private final byte[] alphabet;
    private int bits;
    private int spareBits;
    private int column;

    Encoder(int flags) {
      this.flags = flags;
      alphabet = (flags & URL_SAFE) != 0 ? WEB_SAFE : STANDARD;
    }

    @Override
    public byte[] process(byte[] input, int offset, int length, boolean isLast) {
      long digits = length * 4L / 3 + 4;
      byte[] output = new byte[Math.toIntExact(digits + 2 * (digits / LINE_LENGTH + 2))];
      int size = 0;
      for (int i = offset, end = offset + length; i < end; i++) {
        bits = bits << 8 | input[i] & 0xff;
        for (spareBits += 8; spareBits >= 6; column++) output[size++] = alphabet[bits >> (spareBits -= 6) & 63];
        if (column == LINE_LENGTH) size = endLine(output, size);
      }
      if (isLast && spareBits != 0) {
        output[size++] = alphabet[bits << (6 - spareBits) & 63];
        for (column++; (flags & NO_PADDING) == 0 && column % 4 != 0; column++) output[size++] = '=';
        spareBits = 0;
      }
      return trim(output, isLast && column != 0 ? endLine(output, size) : size);
    }

    private int endLine(byte[] output, int size) {
      column = 0;
      if ((flags & NO_WRAP) != 0) return size;
      if ((flags & CRLF) != 0) output[size++] = '\r';
      output[size++] = '\n';
      return size;
    }
  }
}
