import dalvik.system.PathClassLoader;
import java.util.function.Supplier;

/** Runs the plugin in each file. */
public class Host {
    public static void main(String[] files) throws Exception {
        for (String file : files) {
            ClassLoader loader = new PathClassLoader(file, Host.class.getClassLoader());
            Supplier<?> plugin = (Supplier<?>) loader.loadClass("Plugin").getConstructor().newInstance();
            for (int i = 0; i < 20; i++) plugin.get();
            System.out.println(plugin.get());
        }
    }
}
