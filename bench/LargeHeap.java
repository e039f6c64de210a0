import java.util.HashMap;
import java.util.SplittableRandom;

/** Keeps about a gigabyte live while it replaces parts of that and makes garbage. See collector.py. */
public final class LargeHeap {
  private static final int FULL_COLLECTIONS = 3;
  private static final SplittableRandom RANDOM = new SplittableRandom(1);
  private static final Object[] RECENT = new Object[64];

  private interface Workload {
    /** Replaces about a kilobyte of the live data. */
    void update();
  }

  /** A hash table whose values change at random, so that old objects all over the heap point to young ones. */
  private static final class Cache implements Workload {
    private record Account(String name, long[] history) {}

    private static final int ENTRY_BYTES = 216;
    private final HashMap<Integer, Account> accounts = new HashMap<>();

    Cache(long bytes) {
      for (int key = 0; key < bytes / ENTRY_BYTES; key++) put(key);
    }

    private void put(int key) {
      accounts.put(key, new Account("account-" + key, new long[10]));
    }

    @Override
    public void update() {
      for (int i = 0; i < 5; i++) put(RANDOM.nextInt(accounts.size()));
    }
  }

  /** Tiny objects that are nearly all references. */
  private static final class Forest implements Workload {
    private record Node(Node left, Node right, long weight) {}

    private static final int DEPTH = 5;
    private static final int TREE_BYTES = 24 * ((1 << DEPTH) - 1);
    private final Node[] trees;

    Forest(long bytes) {
      trees = new Node[(int) (bytes / TREE_BYTES)];
      for (int i = 0; i < trees.length; i++) trees[i] = grow(DEPTH);
    }

    private static Node grow(int depth) {
      return depth == 0 ? null : new Node(grow(depth - 1), grow(depth - 1), depth);
    }

    @Override
    public void update() {
      trees[RANDOM.nextInt(trees.length)] = grow(DEPTH);
    }
  }

  /** One long list, which no second processor can help to follow, and whose oldest objects are the ones that die. */
  private static final class Journal implements Workload {
    private static final class Entry {
      final byte[] text = new byte[200];
      Entry next;
    }

    private static final int ENTRY_BYTES = 232;
    private Entry first = new Entry();
    private Entry last = first;

    Journal(long bytes) {
      for (long i = 0; i < bytes / ENTRY_BYTES; i++) last = last.next = new Entry();
    }

    @Override
    public void update() {
      for (int i = 0; i < 4; i++) {
        last = last.next = new Entry();
        first = first.next;
      }
    }
  }

  private static void serve(Workload workload, int requests) {
    for (int request = 0; request < requests; request++) {
      for (int i = 0; i < 2 * RECENT.length; i++) RECENT[i % RECENT.length] = new int[32 + (i & 31)];
      workload.update();
    }
  }

  /** Takes cache, forest or journal, and the live megabytes. */
  public static void main(String[] args) {
    long bytes = Long.parseLong(args[1]) << 20;
    Workload workload = switch (args[0]) {
      case "cache" -> new Cache(bytes);
      case "forest" -> new Forest(bytes);
      case "journal" -> new Journal(bytes);
      default -> throw new IllegalArgumentException("there is no workload " + args[0]);
    };
    System.gc();
    System.err.println("built");
    long start = System.nanoTime();
    for (int i = 0; i < FULL_COLLECTIONS; i++) {
      serve(workload, (int) (bytes >> 12));
      System.gc();
    }
    System.err.println("served in " + (System.nanoTime() - start) / 1_000_000 + " ms");
    workload.update();
  }
}
