import dalvik.system.AnnotatedStackTraceElement;
import dalvik.system.VMDebug;
import dalvik.system.VMStack;
import java.util.Arrays;
import libcore.util.FP16;

/** With an argument, it expects ART's messages. */
public class Internals {
    static Internals none;
    int[] numbers = {};

    public static void main(String[] arguments) {
        boolean isArt = arguments.length != 0;
        Internals one = new Internals();
        Check.fails(
                NullPointerException.class, "read from field 'int[] Internals.numbers'", () -> none.numbers.clone());
        Check.fails(
                NullPointerException.class, "virtual method 'int java.lang.Object.hashCode()'", () -> none.hashCode());
        Check.same(new NullPointerException().getMessage(), null);
        Check.fails(RuntimeException.class, isArt ? "length=0; index=1" : "Index 1 out", () -> one.numbers[1]++);
        Check.fails(
                RuntimeException.class, isArt ? "divide by" : "/ by", () -> Check.holds(1 / one.numbers.length > 0));
        Check.fails(ClassCastException.class, isArt ? "int[] cannot" : "[I cannot",
                () -> Check.prints(0, (String) (Object) one.numbers));

        synchronized (one) {
            AnnotatedStackTraceElement[] stack = VMStack.getAnnotatedThreadStackTrace(Thread.currentThread());
            Check.same(stack[stack.length - 1].getHeldLocks(), new Object[] {one});
            Check.same(VMDebug.countInstancesOfClass(Internals.class, false), 1L);
        }
        Check.fails(java.io.IOException.class, "File exists", () -> android.os.Debug.dumpHprofData("/"));
        for (short half = 0; half <= FP16.POSITIVE_INFINITY; half += 31)
            Check.same(FP16.toHalf(FP16.toFloat(half)), half);
        Check.same(Arrays.asList(FP16.toFloat(FP16.MAX_VALUE), FP16.toHalf(65520)),
                Arrays.asList(65504f, FP16.POSITIVE_INFINITY));
    }
}
