package dalvik.system;

import android.os.Build;
import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicLong;

public final class VMRuntime {
  private static final VMRuntime THE_ONE = new VMRuntime();

  private final AtomicLong nativeBytesSinceCollection = new AtomicLong();
  private volatile int targetSdkVersion = Build.VERSION.SDK_INT;

  private VMRuntime() {}

  public static VMRuntime getRuntime() { return THE_ONE; }

  public static String getCurrentInstructionSet() { return getInstructionSet(Build.CPU_ABI); }

  public static String getInstructionSet(String abi) {
    return switch (abi) {
      case "armeabi", "armeabi-v7a" -> "arm";
      case "arm64-v8a" -> "arm64";
      case "x86", "x86_64", "mips", "mips64" -> abi;
      default -> throw new IllegalArgumentException("Unsupported ABI: " + abi);
    };
  }

  public static boolean is64BitInstructionSet(String instructionSet) { return instructionSet.endsWith("64"); }
  public static boolean is64BitAbi(String abi) { return is64BitInstructionSet(getInstructionSet(abi)); }

  public boolean is64Bit() { return is64BitAbi(Build.CPU_ABI); }
  public String vmInstructionSet() { return getCurrentInstructionSet(); }
  public String vmVersion() { return System.getProperty("java.vm.version"); }
  public String vmLibrary() { return "libjvm.so"; }
  public String classPath() { return System.getProperty("java.class.path"); }
  public String bootClassPath() { return System.getProperty("java.home") + "/lib/modules"; }
  public boolean isCheckJniEnabled() { return false; }
  public boolean isDebuggerActive() { return false; }
  public boolean isJavaDebuggable() { return false; }
  public boolean isNativeDebuggable() { return false; }
  public int getTargetSdkVersion() { return targetSdkVersion; }
  public void setTargetSdkVersion(int version) { targetSdkVersion = version; }

  /** No API is hidden here. */
  public void setHiddenApiExemptions(String[] signaturePrefixes) {}

  /** The heap has no limit but -Xmx. */
  public void clearGrowthLimit() {}
  public void clampGrowthLimit() {}

  /** No watchdog ends a finalizer. */
  public long getFinalizerTimeoutMs() { return Integer.MAX_VALUE; }

  public void gcSoftReferences() { System.gc(); }
  public void requestConcurrentGC() { System.gc(); }
  public void runFinalizationSync() { System.runFinalization(); }
  public static void runFinalization(long timeout) { System.runFinalization(); }

  public Object newUnpaddedArray(Class<?> componentType, int minLength) {
    return Array.newInstance(componentType, minLength);
  }

  /** The array may move all the same, which only {@link #addressOf} could reveal. */
  public Object newNonMovableArray(Class<?> componentType, int length) {
    return Array.newInstance(componentType, length);
  }

  public long addressOf(Object array) {
    throw new UnsupportedOperationException("hexart has no arrays that stay in place; use a direct ByteBuffer");
  }

  /** Collects after each half heap's worth of native memory, so that finalizers and cleaners can give it back. */
  public void registerNativeAllocation(long bytes) {
    if (bytes < 0) throw new IllegalArgumentException("allocation size negative " + bytes);
    if (nativeBytesSinceCollection.addAndGet(bytes) < Runtime.getRuntime().maxMemory() / 2) return;
    nativeBytesSinceCollection.set(0);
    System.gc();
  }

  public void registerNativeFree(long bytes) {
    if (bytes < 0) throw new IllegalArgumentException("allocation size negative " + bytes);
    nativeBytesSinceCollection.updateAndGet(held -> Math.max(held - bytes, 0));
  }

  public void registerNativeAllocation(int bytes) { registerNativeAllocation((long) bytes); }
  public void registerNativeFree(int bytes) { registerNativeFree((long) bytes); }
}
