import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;

/** Reads the resource that is its first argument in each way, also through a new loader for the second. */
public class Resources {
    static void show(InputStream stream) throws Exception {
        System.out.println(new String(stream.readAllBytes()));
    }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = Resources.class.getClassLoader();
        show(loader.getResourceAsStream(args[0]));
        show(loader.getResource(args[0]).openStream());
        for (URL url : Collections.list(loader.getResources(args[0]))) {
            show(new URL(url.toString()).openStream());
        }
        try (URLClassLoader other = new URLClassLoader(new URL[] {Path.of(args[1]).toUri().toURL()}, null)) {
            show(other.getResourceAsStream(args[0]));
        }
        System.out.println(loader.getResource("absent"));
    }
}
