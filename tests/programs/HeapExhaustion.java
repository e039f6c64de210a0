// OPTIONS: -Xmx24m
import java.lang.ref.SoftReference;
import java.util.*;

/** Fills the heap in different ways, and recovers each time. */
public class HeapExhaustion {
    static final class Link {
        final Link next;
        final long[] payload;

        Link(Link next, int words) {
            this.next = next;
            payload = new long[words];
        }
    }

    record Cell(Object next, long value) {}

    static volatile Object sink;

    /** Says whether most of the heap could be used. */
    static boolean fill(int words) {
        long bytes = 0;
        try {
            for (Link chain = null; ; bytes += 32 + 8L * words) sink = chain = new Link(chain, words);
        } catch (OutOfMemoryError e) {
            sink = null;
            return bytes > Runtime.getRuntime().maxMemory() / 2;
        }
    }

    /** Compiled code allocates only the objects that are kept, and so runs out of memory at another place. */
    static boolean fillWithSome() {
        long count = 0;
        try {
            for (Object kept = null; ; count++) {
                Cell cell = new Cell(kept, count);
                if (count % 4 == 0) kept = cell;
            }
        } catch (OutOfMemoryError e) {
            return count > 1_000_000;
        }
    }

    static String tryArray(int length) {
        try {
            sink = new long[length];
            return "allocated";
        } catch (OutOfMemoryError e) {
            return e.getMessage();
        }
    }

    static void softCacheNeverOverflows() {
        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 500; i++) cache.add(new SoftReference<>(new byte[200_000]));
        System.out.println("oldest cleared " + (cache.get(0).get() == null));
    }

    public static void main(String[] args) throws Exception {
        for (int words : new int[] {2, 1000, 300_000}) System.out.println("filled " + fill(words));
        Thread other = new Thread(() -> System.out.println("filled on a thread " + fill(100)));
        other.start();
        other.join();
        for (int length : new int[] {Integer.MAX_VALUE, 1 << 29, 4 << 20, 1 << 20}) System.out.println(tryArray(length));
        System.out.println("filled with some " + fillWithSome());
        softCacheNeverOverflows();
        Runtime runtime = Runtime.getRuntime();
        System.out.println(runtime.freeMemory() <= runtime.totalMemory() && runtime.totalMemory() <= runtime.maxMemory()
                && runtime.maxMemory() <= 24 << 20);
    }
}
