import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** One thread drives the concurrent collections, atomics and thread-locals, as a server under light load does. */
public final class SessionCache {
    record Key(int tenant, String user) {}

    record Extremes(long least, long most) {}

    static final class Session {
        final AtomicLong bytes = new AtomicLong();
        volatile int lastSeen;
    }

    private static final ThreadLocal<long[]> SEED = ThreadLocal.withInitial(() -> new long[1]);

    private final List<String> users = new ArrayList<>();
    private final int requests;

    SessionCache(int scale) {
        requests = 2000 * scale;
        for (int i = 0; i < 1500; i++) users.add("user-" + i * 7919);
    }

    private static int next(int bound) {
        long[] seed = SEED.get();
        seed[0] = seed[0] * 6364136223846793005L + 1442695040888963407L;
        return (int) ((seed[0] >>> 33) % bound);
    }

    long round() {
        SEED.remove();
        Map<Key, Session> sessions = new ConcurrentHashMap<>();
        ConcurrentSkipListMap<Integer, LongAdder> bySize = new ConcurrentSkipListMap<>();
        ConcurrentLinkedQueue<Key> arrivals = new ConcurrentLinkedQueue<>();
        AtomicReference<Extremes> extremes = new AtomicReference<>(new Extremes(Long.MAX_VALUE, 0));
        ReadWriteLock configuration = new ReentrantReadWriteLock();
        long sum = 0;
        for (int now = 0; now < requests; now++) {
            Key key = new Key(next(4), users.get(next(users.size())));
            configuration.readLock().lock();
            try {
                Session session = sessions.computeIfAbsent(key, absent -> {
                    arrivals.add(absent);
                    return new Session();
                });
                session.lastSeen = now;
                long total = session.bytes.addAndGet(next(1500));
                extremes.updateAndGet(old -> new Extremes(Math.min(old.least, total), Math.max(old.most, total)));
                if (now % 4 == 0) bySize.computeIfAbsent((int) (total >> 6), size -> new LongAdder()).increment();
            } finally {
                configuration.readLock().unlock();
            }
            if (sessions.size() > 4000) sum += sessions.remove(arrivals.poll()).lastSeen;
        }
        for (LongAdder count : bySize.values()) sum = sum * 31 + count.sum();
        return sum + extremes.get().most;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        SessionCache kernel = new SessionCache(args.length > 1 ? Integer.parseInt(args[1]) : 100);
        long checksum = 0;
        for (int round = 1; round <= rounds; round++) {
            long start = System.nanoTime();
            long result = kernel.round();
            long micros = (System.nanoTime() - start) / 1000;
            if (round > 1 && result != checksum) throw new IllegalStateException("rounds disagree");
            checksum = result;
            System.err.println("round " + round + ": " + micros + " us");
        }
        System.out.println(Long.toHexString(checksum));
    }
}
