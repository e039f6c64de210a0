package dalvik.system;

import java.util.Arrays;
import java.util.Collections;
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

  /** Null if the thread is not alive. */
  public static AnnotatedStackTraceElement[] getAnnotatedThreadStackTrace(Thread thread) {
    int[][] depths = new int[1][];
    Object[] facts = inspect(thread.getId(), depths);
    if (facts == null) return null;
    StackTraceElement[] trace = (StackTraceElement[]) facts[0];
    AnnotatedStackTraceElement[] annotated = new AnnotatedStackTraceElement[trace.length];
    for (int depth = 0, next = 0; depth < trace.length; depth++) {
      int first = next;
      while (next < depths[0].length && depths[0][next] <= depth) next++;
      Object[] locks = next > first ? Arrays.copyOfRange(facts, 2 + first, 2 + next) : null;
      if (locks != null) Collections.reverse(Arrays.asList(locks));
      annotated[depth] = new AnnotatedStackTraceElement(trace[depth], locks, depth == 0 ? facts[1] : null);
    }
    return annotated;
  }

  private static native Object[] inspect(long threadId, int[][] depths);

  /** Depth 0 is whoever called this class. */
  private static Class<?> callerAt(int depth) {
    return WALKER.walk(
        frames -> classesOf(frames).dropWhile(it -> it == VMStack.class).skip(depth).findFirst().orElse(null));
  }

  private static Stream<Class<?>> classesOf(Stream<StackWalker.StackFrame> frames) {
    return frames.map(StackWalker.StackFrame::getDeclaringClass);
  }
}
