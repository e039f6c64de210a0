import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

/** Every kind of reference, settled by young collections alone and by full ones. */
public class References {
    static volatile Object sink;
    static final BlockingQueue<Object> finalized = new LinkedBlockingQueue<>();

    static class Mortal implements Cloneable {
        final int[] payload = {7};

        @Override @SuppressWarnings("deprecation")
        protected void finalize() { finalized.add(this); }

        Object copy() throws CloneNotSupportedException { return clone(); }
    }

    /** Allocates until a collection has happened. */
    static void churn() {
        Reference<Object> witness = new WeakReference<>(new Object());
        while (!witness.refersTo(null)) sink = new byte[1000];
    }

    /** Runs the collector until the poll succeeds. An object that has grown old needs a full collection. */
    static <T> T await(Runnable collector, Callable<T> poll) throws Exception {
        for (int attempt = 0; ; attempt++) {
            if (attempt < 5) collector.run(); else System.gc();
            T result = poll.call();
            if (result != null) return result;
        }
    }

    static List<Reference<Object>> referToMortal(ReferenceQueue<Object> queue) {
        Object mortal = new Mortal();
        return List.of(new WeakReference<>(mortal, queue), new PhantomReference<>(mortal, queue));
    }

    static void orderOfStrength(Runnable collector) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        List<Reference<Object>> references = referToMortal(queue);
        sink = await(collector, () -> finalized.poll(100, TimeUnit.MILLISECONDS));
        System.out.println("finalized " + ((Mortal) sink).payload[0] + ", weak " + (queue.remove() == references.get(0))
                + ", phantom early " + (queue.poll() != null));
        sink = null;
        System.out.println("phantom " + (await(collector, () -> queue.remove(100)) == references.get(1))
                + ", finalized twice " + !finalized.isEmpty());
    }

    static void softSurvivesWhileThereIsRoom() {
        Reference<int[]> soft = new SoftReference<>(new int[] {3});
        churn();
        System.gc();
        System.out.println("soft " + soft.get()[0]);
    }

    static void weakMapKeepsLiveKeys() throws Exception {
        Map<Object, Integer> map = new WeakHashMap<>();
        List<Object> kept = new ArrayList<>();
        for (int i = 0; i < 20000; i++) {
            Object key = new Object();
            map.put(key, i);
            if (i % 100 == 0) kept.add(key);
        }
        await(References::churn, () -> map.size() == kept.size() ? map : null);
        System.out.println("weak map " + kept.stream().mapToInt(map::get).sum());
    }

    static void cloneMortal() throws Exception { new Mortal().copy(); }

    static void clonesAreFinalized() throws Exception {
        cloneMortal();
        Set<Object> both = new HashSet<>();
        while (both.size() < 2) both.add(await(System::gc, () -> finalized.poll(100, TimeUnit.MILLISECONDS)));
        System.out.println("finalized with clone " + both.size());
    }

    static void cleanerRuns() throws Exception {
        BlockingQueue<String> cleaned = new LinkedBlockingQueue<>();
        Cleaner.create().register(new Object(), () -> cleaned.add("cleaned"));
        System.out.println(await(System::gc, () -> cleaned.poll(100, TimeUnit.MILLISECONDS)));
    }

    public static void main(String[] args) throws Exception {
        orderOfStrength(References::churn);
        orderOfStrength(System::gc);
        softSurvivesWhileThereIsRoom();
        weakMapKeepsLiveKeys();
        clonesAreFinalized();
        cleanerRuns();
    }
}
