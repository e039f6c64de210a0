// OPTIONS: -Xcompiler-option wait
// Each case is first run in one way until it is compiled, and then in a way that the compiled code did not expect.
public class Deoptimization {
  static final int WARM = 20_000;

  interface Shape {
    double area();
  }

  record Square(double side) implements Shape {
    public double area() {
      return side * side;
    }
  }

  record Strip(long length) implements Shape {
    public double area() {
      return length;
    }
  }

  static final class Node {
    byte small;
    char letter;
    long wide;
    double real;
    Node next;
    int[] cells;
  }

  static Object escaped;

  static String everyKind(int i, long l, float f, double d, Object o, boolean rare) {
    int i2 = i * 3;
    long l2 = l << 33;
    float f2 = f / 4;
    double d2 = d * d;
    return rare ? i2 + " " + l2 + " " + f2 + " " + d2 + " " + o : i2 + l2 + f2 + d2 > 0 ? "" : "-";
  }

  static long inner(long x, int[] table, int index) {
    return x + table[index];
  }

  static long middle(long x, int[] table, int index) {
    try {
      return inner(x * 2, table, index) + 1;
    } catch (NullPointerException e) {
      return -x;
    }
  }

  static long outer(long x, int[] table, int index) {
    try {
      return middle(x + 5, table, index) * 10;
    } catch (ArrayIndexOutOfBoundsException e) {
      return x + e.getStackTrace().length;
    }
  }

  static double total(Shape shape, double before) {
    return before * 2 + shape.area();
  }

  static long cycle(int seed, boolean rare) {
    Node first = new Node();
    Node second = new Node();
    first.next = second;
    second.next = first;
    first.small = (byte) -seed;
    first.letter = (char) ('a' + seed);
    second.wide = (long) seed << 40;
    second.real = seed / 4.0;
    second.cells = new int[] {seed, seed + 1};
    if (rare) escaped = first;
    return first.small + second.wide + second.cells[1];
  }

  static boolean elidedLock(boolean rare) {
    Object lock = new Object();
    synchronized (lock) {
      synchronized (lock) {
        if (rare) escaped = lock;
      }
      return rare && Thread.holdsLock(escaped);
    }
  }

  static synchronized int lockedDivide(int divisor) {
    return 100 / divisor;
  }

  static int changeable(int selector) {
    switch (selector) {
      case 0: return 3;
      case 1: return 5;
      case 2: return 7;
      case 3: return 11;
      case 4: return 13;
      default: return 17;
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < WARM; i++) everyKind(i, i, i, i, "x", false);
    System.out.println(everyKind(7, 3, 10, 1.5, "last", true));

    int[] table = {4, 5, 6};
    for (int i = 0; i < WARM; i++) outer(i, table, i % 3);
    System.out.println(outer(100, table, 3));
    for (int i = 0; i < WARM; i++) outer(i, table, i % 3);
    System.out.println(outer(100, null, 0));

    for (int i = 0; i < WARM; i++) total(new Square(i), i);
    System.out.println(total(new Strip(1L << 40), 0.25));

    for (int i = 0; i < WARM; i++) cycle(i, false);
    System.out.println(cycle(3, true));
    Node node = (Node) escaped;
    System.out.println((node.next.next == node) + " " + node.small + " " + node.letter + " " + node.next.wide + " "
        + node.next.real + " " + java.util.Arrays.toString(node.next.cells));

    for (int i = 0; i < WARM; i++) elidedLock(false);
    System.out.println(elidedLock(true) + " " + Thread.holdsLock(escaped));

    for (int i = 0; i < WARM; i++) lockedDivide(i + 1);
    try {
      lockedDivide(0);
    } catch (ArithmeticException e) {
      System.out.println(e.getMessage() + " " + Thread.holdsLock(Deoptimization.class));
    }

    long sum = 0;
    for (int i = 0; i < 6 * WARM; i++) sum += changeable(i / WARM);
    System.out.println(sum);
  }
}
