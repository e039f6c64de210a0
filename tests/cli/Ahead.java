/** Does what code that was compiled ahead of time could not foresee. The argument picks the surprise. */
public class Ahead {
  static class Shape {
    int sides() {
      return 4;
    }
  }

  static class Triangle extends Shape {
    @Override
    int sides() {
      return 3;
    }
  }

  static class Lazy {
    static int value = announce();

    static int announce() {
      System.out.println("initializing");
      return 7;
    }
  }

  static Shape shape = new Shape();

  /** The first subclass is loaded while this method's frame is live. */
  static int countSides() throws Exception {
    int sum = 0;
    for (int i = 0; i < 10; i++) {
      if (i == 5) replaceShape();
      sum += shape.sides();
    }
    return sum;
  }

  static void replaceShape() throws Exception {
    shape = (Shape) Class.forName("Ahead$Triangle").getDeclaredConstructor().newInstance();
  }

  static int quotient(int divisor) {
    try {
      return 100 / divisor;
    } catch (ArithmeticException e) {
      return 1;
    }
  }

  static int readLazily(boolean early) {
    int sum = early ? Lazy.value : 0;
    System.out.println("between");
    return sum + Lazy.value + Lazy.value;
  }

  /** Runs one loop, in one frame, for a second. */
  static boolean spin() {
    long end = System.nanoTime() + 1_000_000_000;
    long state = 1;
    for (long i = 1; i % 100_000 != 0 || System.nanoTime() < end; i++) state = state * 6364136223846793005L + i;
    return state != 0;
  }

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "subclass" -> System.out.println(countSides());
      case "lazy" -> System.out.println(readLazily(arguments.length > 1));
      case "spin" -> System.out.println(spin());
      default -> {
        int sum = 0;
        for (int i = Integer.parseInt(arguments[0]); i > 0; i--) sum += quotient(0);
        System.out.println(sum);
      }
    }
  }
}
