import android.app.ActivityThread;
import android.content.Context;
import android.content.SharedPreferences;
import android.content.res.Resources;
import java.io.FileNotFoundException;
import java.io.OutputStream;
import java.util.*;

/** The first argument names a step. A test runs the steps in turn, each in a process of its own. */
public class Storage {
    static final String ODD = " <&\"\r\n\0\ud83d\ude00\ud800 ";
    static final Context context = ActivityThread.currentApplication();
    static final SharedPreferences preferences = context.getSharedPreferences("settings", Context.MODE_PRIVATE);

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "write" -> write();
            case "read" -> read();
            case "apk" -> apk();
            case "count" -> System.out.println(preferences.getAll().size());
            case "commit" -> {
                for (int i = 0; i < 20; i++) Check.holds(preferences.edit().putInt(arguments[1] + i, i).commit());
                Runtime.getRuntime().halt(0);
            }
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    static void write() throws Exception {
        List<String> changes = new ArrayList<>();
        SharedPreferences.OnSharedPreferenceChangeListener listener = (source, key) -> changes.add(key);
        preferences.registerOnSharedPreferenceChangeListener(listener);
        preferences.edit().putInt("cleared", 1).apply();
        preferences.edit().putString(ODD, ODD).putFloat("float", 0.1f).putString("gone", "x").clear().commit();
        preferences.edit().putFloat("float", 0.1f).putString("gone", null).putStringSet("set", Set.of("a", "")).apply();
        Check.same(changes, Arrays.asList("cleared", null, ODD, "float", "gone", "gone", "set"));
        preferences.unregisterOnSharedPreferenceChangeListener(listener);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> preferences.edit().putLong("long", 1L << 40).apply()));
        for (int mode : new int[] {Context.MODE_PRIVATE, Context.MODE_APPEND}) {
            try (OutputStream out = context.openFileOutput("notes", mode)) {
                out.write('x');
            }
        }
    }

    static void read() throws Exception {
        Check.same(preferences.getAll(), Map.of(ODD, ODD, "float", 0.1f, "set", Set.of("a", ""), "long", 1L << 40));
        Check.fails(ClassCastException.class, "", () -> preferences.getInt("float", 0));
        Check.same(new String(context.openFileInput("notes").readAllBytes()), "xx");
        Check.same(context.fileList(), new String[] {"notes"});
        Check.fails(IllegalArgumentException.class, "separator", () -> context.openFileInput("../notes"));
        Check.holds(context.deleteSharedPreferences("settings") && preferences.getAll().isEmpty());
    }

    static void apk() throws Exception {
        Check.same(context.getPackageName(), "com.example.app");
        Check.holds(context.getFilesDir().getPath().endsWith("/hexart/com.example.app/files"));
        Check.same(context.getAssets().list(""), new String[] {"deep", "top.txt"});
        Check.same(new String(context.getAssets().open("deep/key.txt").readAllBytes()), "key");
        Check.same(new String(Storage.class.getResourceAsStream("/assets/top.txt").readAllBytes()), "top");
        Check.fails(FileNotFoundException.class, "deep", () -> context.getAssets().open("deep"));
        Resources resources = context.getResources();
        Check.same(context.getString(resources.getIdentifier("alias", "string", "com.example.app"), 7), "h\u00e9 7");
        Check.same(new String(resources.openRawResource(0x7f010002).readAllBytes()), "raw");
        Check.fails(Resources.NotFoundException.class, "0x7f010003", () -> context.getString(0x7f010003));
        Check.fails(
                UnsatisfiedLinkError.class, "bionic .so files are out of scope", () -> System.loadLibrary("secret"));
    }
}
