package libcore.io;

import jdk.internal.misc.Unsafe;

/** Reads and writes native memory, such as that of Os.mmap, at any alignment. To swap is to use big-endian order. */
public final class Memory {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private Memory() {}

  public static byte peekByte(long address) { return UNSAFE.getByte(address); }
  public static short peekShort(long address, boolean swap) { return UNSAFE.getShortUnaligned(null, address, swap); }
  public static int peekInt(long address, boolean swap) { return UNSAFE.getIntUnaligned(null, address, swap); }
  public static long peekLong(long address, boolean swap) { return UNSAFE.getLongUnaligned(null, address, swap); }
  public static void pokeByte(long address, byte value) { UNSAFE.putByte(address, value); }

  public static void pokeShort(long address, short value, boolean swap) {
    UNSAFE.putShortUnaligned(null, address, value, swap);
  }

  public static void pokeInt(long address, int value, boolean swap) {
    UNSAFE.putIntUnaligned(null, address, value, swap);
  }

  public static void pokeLong(long address, long value, boolean swap) {
    UNSAFE.putLongUnaligned(null, address, value, swap);
  }
}
