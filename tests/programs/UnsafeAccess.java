import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import sun.misc.Unsafe;

/** Fields, arrays and native memory through Unsafe. */
public class UnsafeAccess {
  static class Cell {
    static Object shared = "initial";
    byte b;
    char c;
    int i = 1;
    long j;
    double d;
    Object l;
  }

  static class Lazy {
    static { System.out.println("initialized"); }
  }

  static Unsafe unsafe;

  static long offset(String name) throws Exception { return unsafe.objectFieldOffset(Cell.class.getDeclaredField(name)); }

  @SuppressWarnings("deprecation")
  public static void main(String[] args) throws Exception {
    Field instance = Unsafe.class.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe = (Unsafe) instance.get(null);

    Cell cell = (Cell) unsafe.allocateInstance(Cell.class);
    System.out.println(cell.i);
    unsafe.putByte(cell, offset("b"), (byte) -2);
    unsafe.putCharVolatile(cell, offset("c"), '\ufffe');
    unsafe.putDouble(cell, offset("d"), 2.5);
    System.out.println(cell.b + " " + unsafe.getByte(cell, offset("b")) + " " + (int) unsafe.getChar(cell, offset("c"))
        + " " + unsafe.getDoubleVolatile(cell, offset("d")));
    System.out.println(unsafe.compareAndSwapInt(cell, offset("i"), 1, 2) + " "
        + unsafe.compareAndSwapInt(cell, offset("i"), 0, 2) + " " + unsafe.getAndAddLong(cell, offset("j"), 1L << 40)
        + " " + cell.i + " " + cell.j);

    // An old object must keep alive what is stored in it.
    System.gc();
    unsafe.compareAndSwapObject(cell, offset("l"), null, new StringBuilder("young"));
    Field shared = Cell.class.getDeclaredField("shared");
    Object previous = unsafe.getAndSetObject(unsafe.staticFieldBase(shared), unsafe.staticFieldOffset(shared), new int[3]);
    for (int i = 0; i < 3000; i++) Arrays.fill(new byte[10_000], 0, 1, (byte) 1);
    System.out.println(cell.l + " " + previous + " " + ((int[]) Cell.shared).length);

    long[] longs = new long[3];
    long memory = unsafe.reallocateMemory(unsafe.allocateMemory(8), 24);
    unsafe.setMemory(memory, 24, (byte) 0);
    unsafe.putLong(memory + 8, -7);
    unsafe.copyMemory(null, memory, longs, unsafe.arrayBaseOffset(long[].class), 3 * unsafe.arrayIndexScale(long[].class));
    unsafe.freeMemory(memory);
    System.out.println(Arrays.toString(longs));

    int[] swapped = new int[8];
    ByteBuffer buffer = ByteBuffer.allocateDirect(32).order(ByteOrder.LITTLE_ENDIAN).putInt(28, 0x01020304);
    buffer.order(ByteOrder.BIG_ENDIAN).asIntBuffer().get(swapped);
    System.out.println(Integer.toHexString(swapped[7]));

    System.out.println(unsafe.shouldBeInitialized(Lazy.class));
    unsafe.ensureClassInitialized(Lazy.class);
    System.out.println(unsafe.shouldBeInitialized(Lazy.class));
    try {
      unsafe.allocateInstance(Number.class);
    } catch (InstantiationException e) {
      System.out.println(e);
    }
    try {
      unsafe.throwException(new java.io.IOException("unchecked"));
    } catch (Exception e) {
      System.out.println(e);
    }
  }
}
