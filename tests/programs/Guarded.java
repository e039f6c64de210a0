import java.util.function.Supplier;

/** Runs under a security manager, which must not hear of the VM's work when that makes a protection domain on demand. */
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

  public static void main(String[] args) {
    System.setSecurityManager(new SecurityManager());
    System.out.println(Latecomer.read("user.home"));
    System.out.println(Latecomer.read("file.separator"));
  }
}
