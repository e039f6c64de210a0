import java.util.function.Supplier;

/** Runs under a security manager, which must not object to what the VM does only on demand. */
@SuppressWarnings("removal")
public class Guarded {
  static class Latecomer {
    static String read(String property) {
      Supplier<String> lambda = () -> System.getProperty(property);
      try {
        return lambda.get();
      } catch (SecurityException e) {
        return e.getMessage();
      }
    }
  }

  static class Mortal {
    static volatile Thread finalizer;

    @Override
    @SuppressWarnings("deprecation")
    protected void finalize() { finalizer = Thread.currentThread(); }
  }

  public static void main(String[] args) throws InterruptedException {
    System.setSecurityManager(new SecurityManager());
    System.out.println(Latecomer.read("user.home"));
    System.out.println(Latecomer.read("file.separator"));
    new Mortal();
    while (Mortal.finalizer == null) {
      System.gc();
      Thread.sleep(10);
    }
    System.out.println(Mortal.finalizer.getName() + " " + Mortal.finalizer.getContextClassLoader());
  }
}
