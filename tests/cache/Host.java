import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Runs plugins. Each argument is CLASS@FOLDER, with a loader for each further @FOLDER, the last one's child; or it is
 * "collect".
 */
public class Host {
    static final List<String> requests = new ArrayList<>();

    static class WatchfulLoader extends URLClassLoader {
        WatchfulLoader(String folder, ClassLoader parent) throws Exception {
            super(folder, new URL[] {Path.of(folder).toUri().toURL()}, parent);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            requests.add(getName() + ":" + name);
            return super.loadClass(name, resolve);
        }
    }

    static Reference<?> run(String argument) throws Exception {
        String[] words = argument.split("@");
        ClassLoader loader = Host.class.getClassLoader();
        for (int i = 1; i < words.length; i++) loader = new WatchfulLoader(words[i], loader);
        Object plugin = loader.loadClass(words[0]).getConstructor().newInstance();
        Supplier<?> proxy = (Supplier<?>) Proxy.newProxyInstance(
                loader, new Class<?>[] {Supplier.class}, (self, method, none) -> method.invoke(plugin));
        Object first = proxy.get();
        for (int i = 0; i < 10; i++) {
            if (!first.equals(proxy.get())) throw new AssertionError(argument);
        }
        System.out.println(first);
        return new WeakReference<>(plugin.getClass());
    }

    public static void main(String[] arguments) throws Exception {
        Reference<?> latest = null;
        for (String argument : arguments) {
            if (argument.equals("collect")) {
                System.gc();
                System.out.println(latest.refersTo(null) ? "unloaded" : "still loaded");
            } else {
                latest = run(argument);
            }
        }
        System.out.println(requests);
    }
}
