import java.lang.reflect.Proxy;
import java.util.function.IntSupplier;

/** Gives a profile something of every kind. Each argument is a step. */
public class Shapes {
    interface Shape {
        int sides();
    }

    static class Triangle implements Shape {
        public int sides() {
            return 3;
        }
    }

    static class Square implements Shape {
        public int sides() {
            return 4;
        }
    }

    static int sidesOf(Shape shape) {
        return shape.sides();
    }

    static int ask(IntSupplier supplier) {
        return supplier.getAsInt();
    }

    static int divide(int divisor) {
        try {
            return 12 / divisor;
        } catch (ArithmeticException e) {
            return 0;
        }
    }

    private void doNothing() {}

    public static void main(String[] steps) {
        for (String step : steps) {
            switch (step) {
                case "triangle" -> {
                    for (int i = 0; i < 30; i++) sidesOf(new Triangle());
                }
                case "square" -> sidesOf(new Square());
                case "lambda" -> ask(() -> 1);
                case "divide" -> divide(0);
                case "nothing" -> new Shapes().doNothing();
                case "proxy" -> Proxy.newProxyInstance(
                        Shape.class.getClassLoader(), new Class<?>[] {Shape.class}, (proxy, method, arguments) -> 0);
                case "format" -> String.format("%d", 1);
                case "exit" -> System.exit(3);
                default -> throw new IllegalArgumentException(step);
            }
        }
    }
}
