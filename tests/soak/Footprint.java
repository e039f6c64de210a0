import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Watches the process's resident memory through a run of even work, and judges whether it is flat. */
final class Footprint {
  private static final int PARTS = 10;

  private final List<Long> peaks = new ArrayList<>(Collections.nCopies(PARTS, 0L));

  /** Takes a reading when this share of the work is done. */
  void read(double progress) throws IOException {
    int part = Math.min((int) (progress * PARTS), PARTS - 1);
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (!line.startsWith("VmRSS:")) continue;
      peaks.set(part, Math.max(peaks.get(part), Long.parseLong(line.replaceAll("\\D", "")) >> 10));
    }
  }

  /** Memory rises and falls between collections, so it is the peaks of the two halves that are compared. */
  void requireFlat() {
    long early = Collections.max(peaks.subList(0, PARTS / 2));
    long late = Collections.max(peaks.subList(PARTS / 2, PARTS));
    System.err.println("peak resident MiB in each tenth of the run: " + peaks);
    if (late > early + Math.max(early / 20, 4)) {
      throw new AssertionError("memory grew from " + early + " to " + late + " MiB");
    }
    System.out.println("memory is flat");
  }
}
