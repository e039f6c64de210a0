/** Does what its first argument says, so that the launcher's behaviour shows from outside. */
public class Probe {
  public static void main(String[] args) {
    switch (args[0]) {
      case "echo" -> System.out.println(String.join("|", args));
      case "exit" -> System.exit(Integer.parseInt(args[1]));
      case "throw" -> throw new IllegalStateException(args[1]);
      case "property" -> System.out.println(System.getProperty(args[1]));
      case "assertions" -> System.out.println(Probe.class.desiredAssertionStatus());
      case "heap" -> System.out.println(Runtime.getRuntime().maxMemory());
      case "gc" -> System.gc();
      case "processors" -> System.out.println(Runtime.getRuntime().availableProcessors());
      case "options" -> System.out.println(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());
      case "hoard" -> System.out.println(new long[Integer.MAX_VALUE - 8].length);
      default -> throw new IllegalArgumentException(args[0]);
    }
  }
}
