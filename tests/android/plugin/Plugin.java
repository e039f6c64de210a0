import android.util.Pair;
import dalvik.system.VMStack;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

public class Plugin implements Supplier<String> {
    static class Version extends Pair<String, Integer> {
        Version(int sum) {
            super("plugin-1", sum);
        }
    }

    static int sum(int count, IntUnaryOperator term) {
        int sum = 0;
        for (int i = 0; i < count; i++) sum += term.applyAsInt(i);
        return sum;
    }

    @Override
    public String get() {
        Version version = new Version(sum(10, i -> i * i));
        return version.first + " " + version.second;
    }

    public static ClassLoader caller() {
        return VMStack.getCallingClassLoader();
    }
}
