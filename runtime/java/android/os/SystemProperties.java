package android.os;

/** Backed by Java's system properties, so that -Dro.product.model=... sets one. */
public class SystemProperties {
  public static final int PROP_VALUE_MAX = 91;

  private SystemProperties() {}

  public static String get(String key) { return get(key, ""); }

  public static String get(String key, String otherwise) {
    String value = key.isEmpty() ? null : System.getProperty(key);
    if (value == null || value.isEmpty()) value = builtIn(key);
    return value != null ? value : otherwise != null ? otherwise : "";
  }

  public static int getInt(String key, int otherwise) {
    long value = getLong(key, otherwise);
    return value == (int) value ? (int) value : otherwise;
  }

  public static long getLong(String key, long otherwise) {
    try {
      return Long.decode(get(key));
    } catch (NumberFormatException notANumber) {
      return otherwise;
    }
  }

  public static boolean getBoolean(String key, boolean otherwise) {
    return switch (get(key)) {
      case "1", "y", "yes", "on", "true" -> true;
      case "0", "n", "no", "off", "false" -> false;
      default -> otherwise;
    };
  }

  public static void set(String key, String value) { System.setProperty(key, value != null ? value : ""); }

  private static String builtIn(String key) {
    return switch (key) {
      case "ro.build.version.sdk" -> "34";
      case "ro.build.version.release" -> "14";
      case "ro.build.version.codename" -> "REL";
      case "ro.build.version.incremental" -> System.getProperty("java.vm.version");
      case "ro.build.type" -> "user";
      case "ro.build.tags" -> "release-keys";
      case "ro.product.cpu.abi" -> abi();
      case "ro.build.id", "ro.build.display.id", "ro.product.brand", "ro.product.device", "ro.product.manufacturer",
          "ro.product.model", "ro.product.name" -> "hexart";
      default -> null;
    };
  }

  private static String abi() {
    String architecture = System.getProperty("os.arch");
    return switch (architecture) {
      case "amd64" -> "x86_64";
      case "i386" -> "x86";
      case "aarch64" -> "arm64-v8a";
      case "arm" -> "armeabi-v7a";
      default -> architecture.replaceFirst("el$", "");
    };
  }
}
