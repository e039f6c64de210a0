package android.os;

import android.system.OsConstants;
import hexart.android.Linux;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class Process {
  public static final int ROOT_UID = 0, SYSTEM_UID = 1000, SHELL_UID = 2000, FIRST_APPLICATION_UID = 10000;
  public static final int SIGNAL_QUIT = 3, SIGNAL_KILL = 9, SIGNAL_USR1 = 10;
  public static final int THREAD_PRIORITY_URGENT_AUDIO = -19, THREAD_PRIORITY_AUDIO = -16, THREAD_PRIORITY_VIDEO = -10,
      THREAD_PRIORITY_URGENT_DISPLAY = -8, THREAD_PRIORITY_DISPLAY = -4, THREAD_PRIORITY_FOREGROUND = -2,
      THREAD_PRIORITY_MORE_FAVORABLE = -1, THREAD_PRIORITY_DEFAULT = 0, THREAD_PRIORITY_LESS_FAVORABLE = 1,
      THREAD_PRIORITY_BACKGROUND = 10, THREAD_PRIORITY_LOWEST = 19;

  /** Like Java's priorities, these are remembered and mean nothing to the scheduler. */
  private static final Map<Integer, Integer> PRIORITIES = new ConcurrentHashMap<>();

  public static int myPid() { return (int) Linux.getpid(); }
  public static int myTid() { return (int) Linux.gettid(); }
  public static int myUid() { return (int) Linux.getuid(); }
  public static boolean is64Bit() { return Build.SUPPORTED_64_BIT_ABIS.length != 0; }
  public static boolean isIsolated() { return false; }
  public static long getElapsedCpuTime() { return Linux.clock(Linux.CLOCK_PROCESS_CPUTIME) / 1_000_000; }
  public static void killProcess(int pid) { sendSignal(pid, OsConstants.SIGKILL); }
  public static int getThreadPriority(int tid) { return PRIORITIES.getOrDefault(tid != 0 ? tid : myTid(), 0); }
  public static void setThreadPriority(int priority) { setThreadPriority(0, priority); }

  public static void setThreadPriority(int tid, int priority) {
    if (priority < -20 || priority > THREAD_PRIORITY_LOWEST) throw new IllegalArgumentException("priority " + priority);
    PRIORITIES.put(tid != 0 ? tid : myTid(), priority);
  }

  public static void sendSignal(int pid, int signal) {
    if (pid > 0) Linux.kill(pid, signal);
  }
}
