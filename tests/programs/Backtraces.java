import java.util.List;

/** What a Throwable records of the stack, and the messages of the exceptions that the VM throws. */
public class Backtraces {
  static class Custom extends RuntimeException {
    Custom() { this(0); }

    Custom(int unused) {}
  }

  static Object sink;

  static void show(Runnable task, int frames) {
    try {
      task.run();
    } catch (RuntimeException e) {
      System.out.println(e instanceof NullPointerException ? e.getClass() : e);
      for (int i = 0; i < frames; i++) System.out.println("  " + e.getStackTrace()[i]);
    }
  }

  static void construct() { throw new Custom(); }

  static int descend(int depth) { return depth == 0 ? new Throwable().getStackTrace().length : descend(depth - 1); }

  public static void main(String[] args) {
    show(Backtraces::construct, 3);
    show(() -> System.arraycopy(null, 0, args, 0, 0), 1);
    show(() -> sink = args[args.length], 1);
    show(() -> sink = 1 / args.length, 0);
    show(() -> sink = new int[args.length - 1], 0);
    show(() -> sink = (String) (Object) List.of(), 0);
    show(() -> sink = (Custom) (Object) new int[0], 0);
    show(() -> ((Object[]) new String[1])[0] = 1, 0);
    System.out.println(descend(10) + " " + descend(2000));

    try {
      sink = args[-1];
    } catch (ArrayIndexOutOfBoundsException e) {
      e.initCause(new Error("cause")).addSuppressed(new Error("suppressed"));
      System.out.println(e.getCause() + " " + e.getSuppressed().length + " " + e.fillInStackTrace().getStackTrace()[0]);
    }
  }
}
