package android.util;

import android.os.SystemProperties;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.UnknownHostException;

/** Writes lines like "I/tag: message" to the standard error stream. */
public final class Log {
  public static final int VERBOSE = 2;
  public static final int DEBUG = 3;
  public static final int INFO = 4;
  public static final int WARN = 5;
  public static final int ERROR = 6;
  public static final int ASSERT = 7;

  /** By priority, as in the property log.tag.TAG; the last silences a tag. */
  private static final String LETTERS = "??VDIWEAS";

  private Log() {}

  public static int v(String tag, String message) { return println(VERBOSE, tag, message); }
  public static int v(String tag, String message, Throwable cause) { return print(VERBOSE, tag, message, cause); }
  public static int d(String tag, String message) { return println(DEBUG, tag, message); }
  public static int d(String tag, String message, Throwable cause) { return print(DEBUG, tag, message, cause); }
  public static int i(String tag, String message) { return println(INFO, tag, message); }
  public static int i(String tag, String message, Throwable cause) { return print(INFO, tag, message, cause); }
  public static int w(String tag, String message) { return println(WARN, tag, message); }
  public static int w(String tag, String message, Throwable cause) { return print(WARN, tag, message, cause); }
  public static int w(String tag, Throwable cause) { return println(WARN, tag, getStackTraceString(cause)); }
  public static int e(String tag, String message) { return println(ERROR, tag, message); }
  public static int e(String tag, String message, Throwable cause) { return print(ERROR, tag, message, cause); }
  public static int wtf(String tag, String message) { return print(ASSERT, tag, message, null); }
  public static int wtf(String tag, Throwable cause) { return print(ASSERT, tag, cause.getMessage(), cause); }
  public static int wtf(String tag, String message, Throwable cause) { return print(ASSERT, tag, message, cause); }

  public static boolean isLoggable(String tag, int level) { return level >= threshold(tag, INFO); }

  /** As on Android, a failure to look up a host gives no trace. */
  public static String getStackTraceString(Throwable thrown) {
    if (thrown == null) return "";
    for (Throwable it = thrown; it != null; it = it.getCause()) {
      if (it instanceof UnknownHostException) return "";
    }
    StringWriter text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  public static int println(int priority, String tag, String message) {
    if (message == null) throw new NullPointerException("println needs a message");
    if (priority < threshold(tag, VERBOSE)) return 0;
    char letter = priority < VERBOSE || priority > ASSERT ? '?' : priority == ASSERT ? 'F' : LETTERS.charAt(priority);
    StringBuilder lines = new StringBuilder();
    for (String line : message.split("\n")) {
      lines.append(letter).append('/').append(tag != null ? tag : "").append(": ").append(line).append('\n');
    }
    System.err.print(lines);
    return lines.length();
  }

  private static int print(int priority, String tag, String message, Throwable cause) {
    return println(priority, tag, message + '\n' + getStackTraceString(cause));
  }

  private static int threshold(String tag, int otherwise) {
    String level = SystemProperties.get("log.tag." + tag, SystemProperties.get("log.tag"));
    int priority = level.isEmpty() ? -1 : LETTERS.indexOf(Character.toUpperCase(level.charAt(0)));
    return priority >= VERBOSE ? priority : otherwise;
  }
}
