package android.os;

/** Each value comes from Android's system property for it. */
public class Build {
  public static final String UNKNOWN = "unknown";

  public static final String BOARD = property("ro.product.board");
  public static final String BOOTLOADER = property("ro.bootloader");
  public static final String BRAND = property("ro.product.brand");
  public static final String DEVICE = property("ro.product.device");
  public static final String DISPLAY = property("ro.build.display.id");
  public static final String HARDWARE = property("ro.hardware");
  public static final String HOST = property("ro.build.host");
  public static final String ID = property("ro.build.id");
  public static final String MANUFACTURER = property("ro.product.manufacturer");
  public static final String MODEL = property("ro.product.model");
  public static final String PRODUCT = property("ro.product.name");
  public static final String RADIO = property("gsm.version.baseband");
  public static final String SERIAL = property("ro.serialno");
  public static final String SKU = property("ro.boot.hardware.sku");
  public static final String SOC_MANUFACTURER = property("ro.soc.manufacturer");
  public static final String SOC_MODEL = property("ro.soc.model");
  public static final String TAGS = property("ro.build.tags");
  public static final String TYPE = property("ro.build.type");
  public static final String USER = property("ro.build.user");
  public static final long TIME = SystemProperties.getLong("ro.build.date.utc", 0) * 1000;
  public static final String FINGERPRINT = SystemProperties.get("ro.build.fingerprint", BRAND + "/" + PRODUCT + "/"
      + DEVICE + ":" + VERSION.RELEASE + "/" + ID + "/" + VERSION.INCREMENTAL + ":" + TYPE + "/" + TAGS);

  public static final String CPU_ABI = property("ro.product.cpu.abi");
  public static final String CPU_ABI2 = SystemProperties.get("ro.product.cpu.abi2");
  public static final String[] SUPPORTED_ABIS = {CPU_ABI};
  public static final String[] SUPPORTED_32_BIT_ABIS = CPU_ABI.contains("64") ? new String[0] : SUPPORTED_ABIS.clone();
  public static final String[] SUPPORTED_64_BIT_ABIS = CPU_ABI.contains("64") ? SUPPORTED_ABIS.clone() : new String[0];

  public static String getRadioVersion() { return RADIO; }
  public static String getSerial() { return SERIAL; }

  private static String property(String key) { return SystemProperties.get(key, UNKNOWN); }

  public static class VERSION {
    public static final int SDK_INT = SystemProperties.getInt("ro.build.version.sdk", 0);
    public static final int PREVIEW_SDK_INT = SystemProperties.getInt("ro.build.version.preview_sdk", 0);
    public static final String SDK = Integer.toString(SDK_INT);
    public static final String BASE_OS = SystemProperties.get("ro.build.version.base_os");
    public static final String CODENAME = SystemProperties.get("ro.build.version.codename");
    public static final String INCREMENTAL = SystemProperties.get("ro.build.version.incremental");
    public static final String RELEASE = SystemProperties.get("ro.build.version.release");
    public static final String RELEASE_OR_CODENAME = RELEASE;
    public static final String SECURITY_PATCH = SystemProperties.get("ro.build.version.security_patch");
  }

  public static class VERSION_CODES {
    public static final int BASE = 1, BASE_1_1 = 2, CUPCAKE = 3, DONUT = 4, ECLAIR = 5, ECLAIR_0_1 = 6, ECLAIR_MR1 = 7,
        FROYO = 8, GINGERBREAD = 9, GINGERBREAD_MR1 = 10, HONEYCOMB = 11, HONEYCOMB_MR1 = 12, HONEYCOMB_MR2 = 13,
        ICE_CREAM_SANDWICH = 14, ICE_CREAM_SANDWICH_MR1 = 15, JELLY_BEAN = 16, JELLY_BEAN_MR1 = 17, JELLY_BEAN_MR2 = 18,
        KITKAT = 19, KITKAT_WATCH = 20, LOLLIPOP = 21, LOLLIPOP_MR1 = 22, M = 23, N = 24, N_MR1 = 25, O = 26,
        O_MR1 = 27, P = 28, Q = 29, R = 30, S = 31, S_V2 = 32, TIRAMISU = 33, UPSIDE_DOWN_CAKE = 34,
        CUR_DEVELOPMENT = 10000;
  }
}
