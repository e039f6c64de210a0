package android.system;

import jdk.internal.misc.Unsafe;

/** Memory that stays in place during a system call. */
final class NativeBuffer implements AutoCloseable {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  final long address;

  NativeBuffer(int size) { address = UNSAFE.allocateMemory(Math.max(size, 1)); }

  int intAt(int index) { return UNSAFE.getInt(address + 4L * index); }
  long longAt(int index) { return UNSAFE.getLong(address + 8L * index); }

  void copyFrom(byte[] bytes, int offset, int count) {
    UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + (long) offset, null, address, count);
  }

  void copyTo(byte[] bytes, int offset, int count) {
    UNSAFE.copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + (long) offset, count);
  }

  @Override public void close() { UNSAFE.freeMemory(address); }
}
