import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** Reads a file, counts on two processors, and ends with the status that it was given. */
public class Device {
    public static void main(String[] args) throws Exception {
        AtomicLong total = new AtomicLong();
        Runnable count = () -> {
            for (int i = 0; i < 200_000; i++) {
                total.addAndGet(i);
            }
        };
        Thread other = new Thread(count);
        other.start();
        count.run();
        other.join();
        System.out.println(Files.readString(Path.of(args[0])) + " " + total);
        System.err.println("on stderr");
        System.exit(Integer.parseInt(args[1]));
    }
}
