import java.util.spi.ToolProvider;

/** Javac ARGS...: runs the JDK's compiler from the class path, as build tools do. */
public final class Javac {
    public static void main(String[] args) {
        System.exit(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, args));
    }
}
