import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import java.util.zip.Adler32;

/** Loads, runs and drops classes, and asks for no collection. Takes loaders|dex|hidden, Guest's file and a count. */
public class Churn {
  private static final String DIGITS = "0000000";
  private static final int CLASSES_PER_HOT_ONE = 100;
  private static final int HOT_CALLS = 20_000;

  static class Loader extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  static Class<?> defineFromDex(byte[] bytes, String name) throws ReflectiveOperationException {
    Adler32 checksum = new Adler32();
    checksum.update(bytes, 12, bytes.length - 12);
    ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(8, (int) checksum.getValue());
    ClassLoader loader = (ClassLoader) Class.forName("dalvik.system.InMemoryDexClassLoader")
        .getConstructor(ByteBuffer.class, ClassLoader.class).newInstance(file, null);
    return loader.loadClass(name);
  }

  static void run(Class<?> type, int number) throws ReflectiveOperationException {
    IntUnaryOperator guest = (IntUnaryOperator) type.getConstructor().newInstance();
    for (int i = number % CLASSES_PER_HOT_ONE == 0 ? HOT_CALLS : 3; i > 0; i--) {
      if (guest.applyAsInt(i) != i + number) throw new AssertionError(type + " gave a wrong answer");
    }
  }

  public static void main(String[] args) throws Exception {
    String template = Files.readString(Path.of(args[1]), StandardCharsets.ISO_8859_1);
    int count = Integer.parseInt(args[2]);
    Footprint footprint = new Footprint();
    for (int number = 1; number <= count; number++) {
      String digits = (DIGITS + number).substring(Integer.toString(number).length());
      byte[] bytes = template.replace(DIGITS, digits).getBytes(StandardCharsets.ISO_8859_1);
      run(switch (args[0]) {
        case "loaders" -> new Loader().define(bytes);
        case "dex" -> defineFromDex(bytes, "Guest" + digits);
        case "hidden" -> MethodHandles.lookup().defineHiddenClass(bytes, false).lookupClass();
        default -> throw new IllegalArgumentException(args[0]);
      }, number);
      if (number % 200 == 0) footprint.read((double) number / count);
    }
    footprint.requireFlat();
    long unloaded = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
    if (unloaded < count / 2) throw new AssertionError("only " + unloaded + " classes were unloaded");
  }
}
