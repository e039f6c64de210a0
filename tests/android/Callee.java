import android.content.Context;
import android.util.Log;
import android.widget.Widget;
import java.util.Arrays;

public class Callee {
    static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, Integer boxed) {
        return Arrays.asList(z, b, c, s, i, j, f, d, boxed).toString();
    }

    private static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    static int divide(int a, int b) {
        return a / b;
    }

    static double divide(double a, double b) {
        return a / b;
    }

    static byte[] bytes(byte[] bytes) {
        return bytes;
    }

    static Object[] nest(String[][] rows, long[] numbers) {
        Object[] result = {rows, numbers, 'c', null};
        return (Object[]) (result[3] = result);
    }

    static void log(Context context, Widget absent) {
        Log.w(context.getPackageName(), "two\nlines");
        new Thread(() -> android.os.SystemClock.sleep(Long.MAX_VALUE)).start();
    }

    static String widget() {
        return Widget.name();
    }

    void instance() {}
}
