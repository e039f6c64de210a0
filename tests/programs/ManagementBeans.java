import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.ReentrantLock;
import javax.management.*;
import javax.management.openmbean.CompositeData;

/** The platform's management beans, as monitoring libraries use them. */
public class ManagementBeans {
  static class First {}

  static class Second {}

  static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  static Object sink;

  static Thread start(String name, Callable<?> body) {
    Thread thread = new Thread(new FutureTask<>(body), name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  static void awaitState(Thread thread, Thread.State state, String lock) throws InterruptedException {
    for (;; Thread.sleep(5)) {
      ThreadInfo info = THREADS.getThreadInfo(thread.getId());
      if (info.getThreadState() == state && String.valueOf(info.getLockName()).contains(lock)) return;
    }
  }

  static Object lockBoth(Object outer, Object inner, CountDownLatch met) throws InterruptedException {
    synchronized (outer) {
      met.countDown();
      met.await();
      return lockInner(outer, inner);
    }
  }

  static Object lockInner(Object merelySeen, Object inner) {
    synchronized (new int[0].getClass()) {
      sink = merelySeen;
    }
    synchronized (inner) {
      return merelySeen;
    }
  }

  static synchronized Object waitOn(Object monitor) throws InterruptedException {
    synchronized (monitor) {
      for (;;) monitor.wait();
    }
  }

  static Object acquireBoth(ReentrantLock outer, ReentrantLock inner, CountDownLatch met) throws InterruptedException {
    outer.lock();
    met.countDown();
    met.await();
    inner.lock();
    return outer;
  }

  static String names(long[] ids) {
    if (ids == null) return "none";
    return Arrays.stream(THREADS.getThreadInfo(ids)).map(ThreadInfo::getThreadName).sorted().toList().toString();
  }

  static void threads() throws Exception {
    System.out.println("deadlocked: " + names(THREADS.findDeadlockedThreads()));
    long started = THREADS.getTotalStartedThreadCount();
    Object first = new First(), second = new Second();
    ReentrantLock left = new ReentrantLock(), right = new ReentrantLock();
    CountDownLatch met = new CountDownLatch(4);
    Thread[] all = {
      start("a", () -> lockBoth(first, second, met)),
      start("b", () -> lockBoth(second, first, met)),
      start("c", () -> acquireBoth(left, right, met)),
      start("d", () -> acquireBoth(right, left, met)),
      start("e", () -> waitOn(new StringBuilder())),
    };
    awaitState(all[0], Thread.State.BLOCKED, "Second");
    awaitState(all[1], Thread.State.BLOCKED, "First");
    awaitState(all[2], Thread.State.WAITING, "ReentrantLock");
    awaitState(all[3], Thread.State.WAITING, "ReentrantLock");
    awaitState(all[4], Thread.State.WAITING, "StringBuilder");
    System.out.println("on monitors: " + names(THREADS.findMonitorDeadlockedThreads()));
    System.out.println("on anything: " + names(THREADS.findDeadlockedThreads()));
    for (ThreadInfo info : THREADS.getThreadInfo(Arrays.stream(all).mapToLong(Thread::getId).toArray(), true, true)) {
      System.out.println(info.getThreadName() + " " + info.getThreadState() + " in "
          + info.getStackTrace()[0].getMethodName() + " for " + info.getLockInfo().getClassName() + " of "
          + info.getLockOwnerName() + ", has waited " + (info.getWaitedCount() + info.getBlockedCount() > 0));
      for (MonitorInfo held : info.getLockedMonitors()) {
        System.out.println("  " + held.getLockedStackFrame().getMethodName() + " holds " + held.getClassName());
      }
      for (LockInfo held : info.getLockedSynchronizers()) System.out.println("  owns " + held.getClassName());
    }
    System.out.println("counts " + (THREADS.getTotalStartedThreadCount() - started >= 5) + " "
        + (THREADS.getPeakThreadCount() >= THREADS.getThreadCount()) + " " + (THREADS.getDaemonThreadCount() >= 5));
    System.out.println("unknown " + THREADS.getThreadInfo(1 << 30) + " " + THREADS.getThreadCpuTime(1 << 30));
    System.out.println("time " + (THREADS.getThreadCpuTime(all[0].getId()) > 0));

    THREADS.setThreadContentionMonitoringEnabled(true);
    Thread.sleep(20);
    System.out.println("timed " + (THREADS.getThreadInfo(Thread.currentThread().getId()).getWaitedTime() >= 19));

    var extended = (com.sun.management.ThreadMXBean) THREADS;
    long before = extended.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 1000; i++) sink = new byte[i % 2 == 0 ? 200 : 3800];
    System.out.println("allocated " + (extended.getCurrentThreadAllocatedBytes() - before) / 100_000);
  }

  static void memory() throws Exception {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    Map<String, Set<String>> pools = new TreeMap<>();
    MemoryPoolMXBean old = null;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getType() != MemoryType.HEAP) continue;
      pools.put(pool.getName(), new TreeSet<>(List.of(pool.getMemoryManagerNames())));
      if (pool.isUsageThresholdSupported()) old = pool;
    }
    System.out.println(pools);
    ((NotificationEmitter) ManagementFactory.getMemoryMXBean())
        .addNotificationListener((news, unused) -> heard.add(news.getType()), null, null);
    old.setCollectionUsageThreshold(1);
    GarbageCollectorMXBean full = ManagementFactory.getGarbageCollectorMXBeans().get(1);
    ((NotificationEmitter) full).addNotificationListener((news, unused) -> {
      var info = GarbageCollectionNotificationInfo.from((CompositeData) news.getUserData());
      heard.add(info.getGcName() + ", " + info.getGcAction() + ", "
          + (info.getGcInfo().getMemoryUsageAfterGc().get("Tenured Gen").getUsed() > 0));
    }, null, null);
    long count = full.getCollectionCount();
    System.gc();
    System.out.println("collected " + (full.getCollectionCount() > count) + " " + (old.getCollectionUsage().getUsed() > 0));
    Set<String> news = new TreeSet<>();
    while (news.size() < 2) news.add(heard.take());
    System.out.println(news);
    System.out.println("outside the heap " + (ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed() > 0));
  }

  /** Every attribute of every standard bean can be read. */
  static void server() throws Exception {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    Set<String> types = new TreeSet<>();
    for (ObjectName name : server.queryNames(new ObjectName("java.*:*"), null)) {
      types.add(name.getKeyProperty("type"));
      for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
        try {
          server.getAttribute(name, attribute.getName());
        } catch (RuntimeMBeanException e) {
          if (!attribute.getName().matches(".*Threshold.*|BootClassPath")) throw e;
        }
      }
    }
    // There is none where nothing is compiled.
    types.remove("Compilation");
    System.out.println(types);
    var flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    System.out.println("alignment " + flags.getVMOption("ObjectAlignmentInBytes").getValue());
  }

  public static void main(String[] args) throws Exception {
    threads();
    memory();
    server();
  }
}
