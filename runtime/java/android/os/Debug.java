package android.os;

import dalvik.system.VMDebug;
import java.io.IOException;
import java.util.Map;

public final class Debug {
  private Debug() {}

  public static boolean isDebuggerConnected() { return VMDebug.isDebuggerConnected(); }
  public static boolean waitingForDebugger() { return false; }
  public static long threadCpuTimeNanos() { return VMDebug.threadCpuTimeNanos(); }
  public static void dumpHprofData(String fileName) throws IOException { VMDebug.dumpHprofData(fileName); }
  public static int getLoadedClassCount() { return VMDebug.getLoadedClassCount(); }
  public static String getRuntimeStat(String name) { return VMDebug.getRuntimeStat(name); }
  public static Map<String, String> getRuntimeStats() { return VMDebug.getRuntimeStats(); }
}
