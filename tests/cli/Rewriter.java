import java.nio.file.Files;
import java.nio.file.Path;

/** Overwrites the file that is its first argument with the second, and then runs the class that is the third. */
public class Rewriter {
    public static void main(String[] args) throws Exception {
        Files.write(Path.of(args[0]), Files.readAllBytes(Path.of(args[1])));
        try {
            Class.forName(args[2]).getMethod("main", String[].class).invoke(null, (Object) args);
        } catch (LinkageError error) {
            System.out.println(error.getMessage());
        }
    }
}
