package libcore.util;

/** IEEE 754's 16-bit floating point, in a short. */
public final class FP16 {
  public static final short LOWEST_VALUE = (short) 0xfbff, MAX_VALUE = 0x7bff, MIN_NORMAL = 0x0400, MIN_VALUE = 0x0001,
      NaN = 0x7e00, NEGATIVE_INFINITY = (short) 0xfc00, NEGATIVE_ZERO = (short) 0x8000, POSITIVE_INFINITY = 0x7c00,
      POSITIVE_ZERO = 0x0000;

  private static final int FRACTION_BITS = 10, FRACTION = 0x3ff, QUIET = 0x200, MAGNITUDE = 0x7fff;
  private static final int MIN_EXPONENT = -14, MAX_EXPONENT = 15;

  private FP16() {}

  public static boolean isNaN(short half) { return (half & MAGNITUDE) > POSITIVE_INFINITY; }
  public static boolean isInfinite(short half) { return (half & MAGNITUDE) == POSITIVE_INFINITY; }
  public static boolean less(short a, short b) { return toFloat(a) < toFloat(b); }
  public static boolean lessEquals(short a, short b) { return toFloat(a) <= toFloat(b); }
  public static boolean greater(short a, short b) { return toFloat(a) > toFloat(b); }
  public static boolean greaterEquals(short a, short b) { return toFloat(a) >= toFloat(b); }
  public static short ceil(short half) { return rounded(half, Math.ceil(toFloat(half))); }
  public static short floor(short half) { return rounded(half, Math.floor(toFloat(half))); }
  public static short rint(short half) { return rounded(half, Math.rint(toFloat(half))); }

  public static float toFloat(short half) {
    int fraction = half & FRACTION;
    int biased = (half & MAGNITUDE) >> FRACTION_BITS;
    if (isNaN(half)) return Float.intBitsToFloat((half & 0x8000) << 16 | 0x7fc00000 | fraction << 13);
    float magnitude = isInfinite(half) ? Float.POSITIVE_INFINITY
        : Math.scalb((float) (biased == 0 ? fraction : fraction + FRACTION + 1),
            Math.max(biased - MAX_EXPONENT, MIN_EXPONENT) - FRACTION_BITS);
    return half < 0 ? -magnitude : magnitude;
  }

  /** Rounds to the nearest, and a tie to the even one. */
  public static short toHalf(float value) {
    int sign = Float.floatToRawIntBits(value) >>> 16 & 0x8000;
    if (Float.isNaN(value)) return (short) (sign | NaN);
    int exponent = Math.max(Math.getExponent(value), MIN_EXPONENT);
    if (exponent > MAX_EXPONENT) return (short) (sign | POSITIVE_INFINITY);
    // The leading bit, and any carry out of the fraction, add to the exponent's field.
    int significand = (int) Math.rint(Math.scalb((double) Math.abs(value), FRACTION_BITS - exponent));
    return (short) (sign | ((exponent - MIN_EXPONENT) << FRACTION_BITS) + significand);
  }

  private static short rounded(short half, double whole) {
    return isNaN(half) ? (short) (half | QUIET) : toHalf((float) whole);
  }
}
