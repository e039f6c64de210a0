package dalvik.system;

import java.util.stream.Stream;

public final class VMStack {
  private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private VMStack() {}

  /** That of the class whose method called the caller. */
  public static ClassLoader getCallingClassLoader() {
    Class<?> caller = callerAt(1);
    return caller != null ? caller.getClassLoader() : null;
  }

  public static Class<?> getStackClass1() { return callerAt(1); }
  public static Class<?> getStackClass2() { return callerAt(2); }

  public static ClassLoader getClosestUserClassLoader() {
    return WALKER.walk(frames -> classesOf(frames).map(Class::getClassLoader)
        .filter(loader -> loader != null && loader != ClassLoader.getPlatformClassLoader()).findFirst().orElse(null));
  }

  public static StackTraceElement[] getThreadStackTrace(Thread thread) { return thread.getStackTrace(); }

  public static int fillStackTraceElements(Thread thread, StackTraceElement[] elements) {
    StackTraceElement[] trace = thread.getStackTrace();
    int count = Math.min(trace.length, elements.length);
    System.arraycopy(trace, 0, elements, 0, count);
    return count;
  }

  /** Depth 0 is whoever called this class. */
  private static Class<?> callerAt(int depth) {
    return WALKER.walk(
        frames -> classesOf(frames).dropWhile(it -> it == VMStack.class).skip(depth).findFirst().orElse(null));
  }

  private static Stream<Class<?>> classesOf(Stream<StackWalker.StackFrame> frames) {
    return frames.map(StackWalker.StackFrame::getDeclaringClass);
  }
}
