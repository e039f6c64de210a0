import java.util.Arrays;
import java.util.Objects;

/** The assertions of the programs here, which print nothing unless one fails. */
final class Check {
    interface Action {
        void run() throws Throwable;
    }

    static void same(Object actual, Object expected) {
        if (Objects.deepEquals(actual, expected)) return;
        throw new AssertionError(Arrays.deepToString(new Object[] {actual, "should be", expected}));
    }

    static void holds(boolean condition) {
        same(condition, true);
    }

    static void prints(Object actual, String expected) {
        same(String.valueOf(actual), expected);
    }

    static <T extends Throwable> T fails(Class<T> type, String messagePart, Action action) {
        try {
            action.run();
        } catch (Throwable thrown) {
            if (type.isInstance(thrown) && String.valueOf(thrown.getMessage()).contains(messagePart)) {
                return type.cast(thrown);
            }
            throw new AssertionError("expected " + type + " with " + messagePart, thrown);
        }
        throw new AssertionError("expected " + type);
    }
}
