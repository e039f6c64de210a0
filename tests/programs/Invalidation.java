// OPTIONS: -Xcompiler-option wait
// Loads a class that breaks what compiled code assumed, while frames of that code are on a stack.
import java.util.concurrent.CountDownLatch;

public class Invalidation {
  static final int WARM = 20_000;

  // By reflection, so that verifying a caller cannot load the class early.
  @SuppressWarnings("unchecked")
  static <T> T load(String name) {
    try {
      return (T) Class.forName("Invalidation$" + name).getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  // Calls through this table are never inlined, and never fail a guard.
  static final Runnable[] STEPS = {() -> {}, () -> {}, () -> {}, () -> {}, () -> {}, null};

  static class Counter {
    int next() {
      return 1;
    }
  }

  static class BigCounter extends Counter {
    int next() {
      return 1000;
    }
  }

  static Counter counter = new Counter();

  static double produce(int step) {
    STEPS[step].run();
    return 0.5;
  }

  static double recurse(int depth, int step) {
    int before = counter.next();
    double below = depth == 0 ? produce(step) : recurse(depth - 1, step);
    return before + below + counter.next();
  }

  interface Source {
    String name();
  }

  static class First implements Source {
    public String name() {
      return "first";
    }
  }

  static class Second implements Source {
    public String name() {
      return "second";
    }
  }

  static Source source = new First();

  static String afterThrow(int step) {
    try {
      STEPS[step].run();
      if (step == 0) throw new IllegalStateException();
      return source.name();
    } catch (IllegalStateException e) {
      return source.name();
    }
  }

  static class Gate {
    boolean isOpen() {
      return false;
    }
  }

  static class OpenGate extends Gate {
    boolean isOpen() {
      return true;
    }
  }

  static volatile Gate gate = new Gate();

  public static void main(String[] args) throws InterruptedException {
    for (int i = 0; i < WARM; i++) recurse(2, i % 5);
    STEPS[5] = () -> {
      counter = load("BigCounter");
      System.gc();
    };
    System.out.println(recurse(9, 5));
    System.out.println(recurse(1, 0));

    for (int i = 0; i < WARM; i++) afterThrow(i % 5);
    STEPS[5] = () -> {
      source = load("Second");
      throw new IllegalStateException();
    };
    System.out.println(afterThrow(5));

    CountDownLatch spinning = new CountDownLatch(1);
    Thread spinner = new Thread(() -> {
      for (long turns = 0; !gate.isOpen(); turns++) {
        if (turns % 200_000 == 199_999) spinning.countDown();
      }
    });
    spinner.start();
    spinning.await();
    Thread.sleep(50);
    gate = load("OpenGate");
    spinner.join();
    System.out.println("the other thread left its loop");
  }
}
