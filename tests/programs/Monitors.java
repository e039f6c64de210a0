import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** Locks, waiting, parking, interrupts and the life of a thread. */
public class Monitors {
    interface Job { void run() throws Exception; }

    static final Object LOCK = new Object();
    static volatile Object sink;

    static String outcome(Job job) {
        try {
            job.run();
            return "returned";
        } catch (Exception e) {
            return e.toString();
        }
    }

    static Thread start(Job job) {
        Thread thread = new Thread(() -> {
            String outcome = outcome(job);
            if (!outcome.equals("returned")) System.out.println(outcome);
        });
        thread.start();
        return thread;
    }

    static Thread reach(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
        return thread;
    }

    static void interruptIn(Thread.State state, Job job) throws Exception {
        Thread thread = reach(start(() -> System.out.println(outcome(job) + ", flag " + Thread.interrupted())), state);
        thread.interrupt();
        thread.join();
        Thread.currentThread().interrupt();
        System.out.println(outcome(job) + ", flag " + Thread.interrupted());
    }

    static void parkUntilInterrupted() {
        while (!Thread.currentThread().isInterrupted()) LockSupport.park();
    }

    static void interrupts() throws Exception {
        interruptIn(Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        interruptIn(Thread.State.WAITING, () -> { synchronized (LOCK) { LOCK.wait(); } });
        interruptIn(Thread.State.TIMED_WAITING, () -> { synchronized (LOCK) { LOCK.wait(Long.MAX_VALUE); } });
        interruptIn(Thread.State.WAITING, Monitors::parkUntilInterrupted);
    }

    /** An interrupt must not swallow a notification. */
    static void notifyThenInterrupt() throws Exception {
        Thread waiter = reach(start(() -> {
            synchronized (LOCK) { LOCK.wait(); }
            System.out.println("notified, flag " + Thread.interrupted());
        }), Thread.State.WAITING);
        synchronized (LOCK) {
            LOCK.notify();
            System.out.println(waiter.getState());
            waiter.interrupt();
        }
        waiter.join();
    }

    static void timeouts() throws Exception {
        long start = System.nanoTime();
        synchronized (LOCK) { LOCK.wait(10); }
        Thread.sleep(10);
        System.out.println("waited " + (System.nanoTime() - start >= 20_000_000));
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        LockSupport.parkUntil(0);
        LockSupport.parkUntil(System.currentTimeMillis() + 5);
        LockSupport.parkNanos(1000);
        System.out.println(outcome(() -> Thread.sleep(-1)));
        System.out.println(outcome(() -> { synchronized (LOCK) { LOCK.wait(-1); } }));
        System.out.println(outcome(LOCK::wait));
    }

    static void nest(Object lock, int depth) throws Exception {
        synchronized (lock) {
            if (depth == 0) lock.wait(1); else nest(lock, depth - 1);
            if (!Thread.holdsLock(lock)) System.out.println("lost at " + depth);
        }
    }

    static void blockedThreadShowsItsStack() throws Exception {
        Object lock = new Object();
        Thread blocked;
        synchronized (lock) {
            blocked = reach(start(() -> nest(lock, 2500)), Thread.State.BLOCKED);
            System.gc();
            System.out.println(blocked.getStackTrace()[0].getMethodName() + " "
                    + Thread.getAllStackTraces().containsKey(blocked) + " " + blocked.isAlive());
        }
        blocked.join();
        System.out.println(blocked.getState() + " " + blocked.isAlive() + " " + blocked.getStackTrace().length);
    }

    static void contention() throws Exception {
        int[][] counters = new int[8][1];
        List<Thread> threads = new ArrayList<>();
        for (int t = 0; t < 6; t++) {
            threads.add(start(() -> {
                for (int i = 0; i < 20000; i++) {
                    int[] counter = counters[i & 7];
                    synchronized (counter) {
                        int before = counter[0];
                        sink = new byte[i & 255];
                        if (i % 1001 == 0) sink = counter.hashCode();
                        counter[0] = before + 1;
                    }
                }
            }));
        }
        for (Thread thread : threads) thread.join();
        System.out.println(Arrays.deepToString(counters));
    }

    /** The owner never blocks, and has to be stopped for the lock to be inflated. */
    static void hashOfBusyLock() throws Exception {
        AtomicReference<Object> held = new AtomicReference<>();
        int[] hashes = new int[2];
        Thread owner = start(() -> {
            for (int i = 0; i < 20; i++) {
                Object lock = new Object();
                synchronized (lock) {
                    held.set(lock);
                    while (held.get() != null) Thread.onSpinWait();
                }
                hashes[0] += lock.hashCode();
            }
        });
        for (int i = 0; i < 20; i++) {
            while (held.get() == null) Thread.yield();
            hashes[1] += held.get().hashCode();
            held.set(null);
        }
        owner.join();
        System.out.println("hashes agree " + (hashes[0] == hashes[1]));
    }

    /** Each of these locks needs a monitor, and nothing is allocated meanwhile. */
    static void manyHashedLocks() {
        Object[] locks = new Object[100_000];
        int[] hashes = new int[locks.length];
        for (int i = 0; i < locks.length; i++) hashes[i] = (locks[i] = new Object()).hashCode();
        int same = 0;
        for (int i = 0; i < locks.length; i++) {
            synchronized (locks[i]) { if (locks[i].hashCode() == hashes[i]) same++; }
        }
        System.out.println("same hashes " + same);
    }

    static void endings() throws Exception {
        Thread failing = new Thread(() -> { throw new IllegalStateException("uncaught"); });
        failing.setUncaughtExceptionHandler((thread, e) -> System.out.println(e.getMessage()));
        failing.start();
        failing.join();
        Thread daemon = new Thread(Monitors::parkUntilInterrupted);
        daemon.setDaemon(true);
        daemon.start();
        Thread main = Thread.currentThread();
        start(() -> {
            main.join();
            System.out.println("outlived " + main.getName());
        });
    }

    public static void main(String[] args) throws Exception {
        interrupts();
        notifyThenInterrupt();
        timeouts();
        blockedThreadShowsItsStack();
        contention();
        hashOfBusyLock();
        manyHashedLocks();
        endings();
    }
}
