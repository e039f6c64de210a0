package android.widget;

public class Widget {
    public static String name() {
        return "supplied";
    }
}
