import java.lang.reflect.InaccessibleObjectException;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Prints what version of itself and its superclass it is, unless its argument asks for something else. */
public class Subject extends Base {
  public static void main(String[] args) throws Exception {
    switch (args.length == 0 ? "versions" : args[0]) {
      case "versions" -> System.out.println("subject-1 ".concat(new Subject().inherited()));
      case "more" -> more();
      case "origin" -> System.out.println(Subject.class.getProtectionDomain().getCodeSource().getLocation().getPath());
      case "opens" -> System.out.println(canOpenString());
      case "exports" -> {
        Module base = Object.class.getModule();
        System.out.println(base.isExported("jdk.internal.misc", Subject.class.getModule()));
      }
      case "boxes" -> System.out.println(Integer.valueOf(1000) == Integer.valueOf(1000));
      case "finds" -> System.out.printf("%b %b %b%n", exists(args[1]), exists(args[2]), exists(args[3]));
      case "exit" -> System.exit(3);
      case "wait" -> {
        System.out.println("waiting");
        Thread.sleep(600_000);
      }
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static void more() {
    var words = new ConcurrentSkipListSet<>(Pattern.compile("\\W+").splitAsStream("c, bb; aa").toList());
    var byLength = words.stream().collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining()));
    System.out.println(String.format("%s %s", byLength, new java.math.BigDecimal("1.50").pow(2)));
  }

  private static boolean exists(String name) {
    try {
      return Class.forName(name).getName().equals(name);
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static boolean canOpenString() throws NoSuchFieldException {
    try {
      String.class.getDeclaredField("value").setAccessible(true);
      return true;
    } catch (InaccessibleObjectException e) {
      return false;
    }
  }
}
