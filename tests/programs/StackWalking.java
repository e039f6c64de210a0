import static java.lang.StackWalker.Option.*;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.Supplier;

/** StackWalker: hidden and reflective frames, batches, and walks within walks. */
public class StackWalking {
    static final StackWalker WALKER = StackWalker.getInstance(RETAIN_CLASS_REFERENCE);

    static class Callee {
        static Class<?> caller() { return WALKER.getCallerClass(); }
    }

    static class Constructed {
        final String where = WALKER.walk(frames -> frames.findFirst().map(f -> f + " " + f.getMethodType()).get());
    }

    static List<String> names(StackWalker walker) {
        return walker.walk(frames -> frames.map(StackWalker.StackFrame::getMethodName).toList());
    }

    static <T> T descend(int depth, Supplier<T> action) {
        return depth == 0 ? action.get() : descend(depth - 1, action);
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(new Constructed().where);
        System.out.println((Object) descend(1, () -> WALKER.walk(frames -> frames.map(f -> f.getLineNumber() + f.getDescriptor()).toList())));
        System.out.println(descend(0, () -> names(StackWalker.getInstance(SHOW_HIDDEN_FRAMES))));
        var names = StackWalking.class.getDeclaredMethod("names", StackWalker.class);
        System.out.println(names.invoke(null, WALKER));
        System.out.println(names.invoke(null, StackWalker.getInstance(SHOW_REFLECT_FRAMES)));
        System.out.println(descend(700, () -> names(WALKER).size()));

        // The outer walk fetches its later batches while an inner one is under way.
        System.out.println((Object) descend(50, () -> WALKER.walk(outer -> WALKER.<Long>walk(inner -> outer.count()))));

        Supplier<Class<?>> reference = Callee::caller;
        System.out.println(Callee.caller() + " " + reference.get() + " " + Callee.class.getDeclaredMethod("caller").invoke(null) + " "
                + MethodHandles.lookup().findStatic(Callee.class, "caller", MethodType.methodType(Class.class)).invoke());
        try {
            WALKER.getCallerClass();
        } catch (IllegalCallerException e) {
            System.out.println(e);
        }
    }
}
