package dalvik.system;

import hexart.android.Linux;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;

public final class VMDebug {
  private VMDebug() {}

  public static boolean isDebuggerConnected() { return false; }
  public static boolean isDebuggingEnabled() { return false; }
  public static long lastDebuggerActivity() { return -1; }
  public static String[] getVmFeatureList() { return new String[0]; }
  public static long threadCpuTimeNanos() { return Linux.clock(Linux.CLOCK_THREAD_CPUTIME); }
  public static int getLoadedClassCount() { return (int) loadedClasses(); }

  /** Null for a statistic that hexart does not keep. */
  public static String getRuntimeStat(String name) { return getRuntimeStats().get(name); }

  /** Every collection stops the program, so all count as blocking. */
  public static Map<String, String> getRuntimeStats() {
    String count = Long.toString(collections());
    String milliseconds = Long.toString(collectionMicroseconds() / 1000);
    return Map.of("art.gc.gc-count", count, "art.gc.blocking-gc-count", count, "art.gc.gc-time", milliseconds,
        "art.gc.blocking-gc-time", milliseconds);
  }

  public static native long countInstancesOfClass(Class<?> type, boolean countsSubtypes);

  public static long[] countInstancesOfClasses(Class<?>[] types, boolean countsSubtypes) {
    return Arrays.stream(types).mapToLong(type -> countInstancesOfClass(type, countsSubtypes)).toArray();
  }

  public static int getMethodTracingMode() { return 0; }

  public static void startMethodTracing(String fileName, int bufferSize, int flags, boolean samples, int interval) {
    throw new UnsupportedOperationException("hexart does not trace methods");
  }

  /** No trace is ever being recorded. */
  public static void stopMethodTracing() {}

  /** In HotSpot's dialect of the format. The file must not exist. */
  public static native void dumpHprofData(String fileName) throws IOException;

  private static native long loadedClasses();
  private static native long collections();
  private static native long collectionMicroseconds();
}
