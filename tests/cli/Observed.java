import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Does what its first argument names, for the tools of docs/diagnosis.md to watch. */
public class Observed {
  static class Base {
    long wide = 0x0102030405060708L;
    Object next;
  }

  static class Marker extends Base {
    final String label;
    char letter = 'x';
    double half = 0.5;
    int[] many;

    Marker(String label) {
      this.label = label;
    }
  }

  static native int crashIfZero(int seed);

  static Marker kept;
  static volatile Object sink;

  static void dump(String how) throws Exception {
    kept = new Marker("static");
    kept.many = new int[400_000];
    kept.many[399_999] = 0x01020304;
    kept.next = new Object[] {null, new Marker("element")};
    sink = new Marker("garbage");
    sink = null;
    Marker local = new Marker("local");
    if (how.equals("bean")) {
      for (int i = 0; i < 2; i++) {
        try {
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap("heap.hprof", true);
        } catch (IOException e) {
          System.out.println(e.getMessage());
        }
      }
    } else if (how.equals("signal")) {
      new ProcessBuilder("sh", "-c", "kill -USR2 " + ProcessHandle.current().pid()).start().waitFor();
      while (!java.nio.file.Files.readString(new File("output").toPath()).contains("created")) Thread.sleep(5);
    } else {
      for (int i = 0; i < 2; i++) exhaust();
    }
    sink = local;
  }

  static void exhaust() {
    try {
      for (List<long[]> hoard = new ArrayList<>(); ; ) hoard.add(new long[10_000]);
    } catch (OutOfMemoryError e) {
      System.out.println("caught");
    }
  }

  static void churn() {
    Object[] ring = new Object[100_000];
    for (int i = 0; i < 3_000_000; i++) ring[i % ring.length] = new int[4];
    for (int i = 0; i < 20; i++) System.gc();
    sink = ring;
  }

  static int depth(int n) {
    return n == 0 ? 0 : 1 + depth(n - 1);
  }

  static int element(int[] numbers, int index) {
    return numbers[index] + depth(3);
  }

  static void surprise() {
    int[] numbers = new int[4];
    try {
      for (int i = 0; ; i++) element(numbers, i < 20_000 ? i & 3 : -1);
    } catch (ArrayIndexOutOfBoundsException e) {
      System.out.println("surprised");
    }
  }

  static int small(int seed) {
    return crashIfZero(seed);
  }

  static int compiled(int seed) {
    return small(seed) + 1;
  }

  static void interpreted() {
    compiled(0);
  }

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "dump" -> dump(args[1]);
      case "surprise" -> surprise();
      case "crash" -> {
        System.loadLibrary("Observed");
        for (int i = 0; i < 3000; i++) compiled(1);
        interpreted();
      }
      default -> {
        Thread thread = new Thread(Observed::churn, "churn;er");
        thread.start();
        thread.join();
      }
    }
  }
}
