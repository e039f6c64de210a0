import dalvik.system.*;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.function.Supplier;

public class Loaders {
    static Object run(ClassLoader loader) throws Exception {
        Class<?> plugin = loader.loadClass("Plugin");
        Check.same(plugin.getClassLoader(), loader);
        return ((Supplier<?>) plugin.getConstructor().newInstance()).get();
    }

    public static void main(String[] arguments) throws Exception {
        ClassLoader host = Loaders.class.getClassLoader();
        ClassLoader path = new PathClassLoader("absent.dex:plugin.apk", host);
        ClassLoader last = new DelegateLastClassLoader("plugin.apk", host);
        ClassLoader memory =
                new InMemoryDexClassLoader(ByteBuffer.wrap(Files.readAllBytes(Path.of("plugin.dex"))), null);
        for (ClassLoader loader :
                new ClassLoader[] {path, last, memory, new DexClassLoader("plugin.dex", "x", null, null)}) {
            Check.same(run(loader), "plugin-1 285");
        }
        Check.same(path.loadClass("Twin").getClassLoader(), host);
        Check.same(last.loadClass("Twin").getClassLoader(), last);
        Check.same(last.loadClass("Check"), Check.class);
        Check.same(memory.loadClass("java.sql.Date"), java.sql.Date.class);
        Check.same(path.loadClass("Plugin").getMethod("caller").invoke(null), host);
        Check.same(new String(path.getResourceAsStream("assets/note.txt").readAllBytes()), "note");
        Check.same(last.getResource("absent"), null);
        Check.fails(UnsatisfiedLinkError.class, "bionic", () -> ((BaseDexClassLoader) path).findLibrary("secret"));

        Throwable missing =
                Check.fails(ClassNotFoundException.class, "zip file \"plugin.apk\"", () -> path.loadClass("No"));
        Check.holds(missing.getSuppressed()[0].getMessage().contains("absent.dex"));
        ClassLoader junk = new InMemoryDexClassLoader(ByteBuffer.allocate(200), null);
        Check.fails(ClassNotFoundException.class, "Plugin", () -> junk.loadClass("Plugin"));
        Check.fails(IOException.class, "absent.dex", () -> new DexFile("absent.dex"));

        DexFile file = new DexFile("plugin.dex");
        Check.holds(Collections.list(file.entries()).contains("Plugin$Version"));
        ClassLoader own = new ClassLoader() {};
        Class<?> twin = file.loadClass("Plugin", own);
        Check.holds(twin.getClassLoader() == own && file.loadClass("Plugin", own) == twin
                && file.loadClass("No", own) == null);
        file.close();
        System.gc();
        Check.same(twin.getMethod("caller").invoke(null), host);

        // As plugin frameworks move one loader's files into another.
        ClassLoader empty = new PathClassLoader("", null);
        Field pathList = BaseDexClassLoader.class.getDeclaredField("pathList");
        Field elements = pathList.getType().getDeclaredField("dexElements");
        Field.setAccessible(new Field[] {pathList, elements}, true);
        elements.set(pathList.get(empty), elements.get(pathList.get(path)));
        Check.same(run(empty), "plugin-1 285");
    }
}
