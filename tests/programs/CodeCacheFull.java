// OPTIONS: -Xjitthreshold:0 -Xcompiler-option code-cache-kb=16
// The cache fills while the JDK starts. From then on new code takes the place of old.
import java.util.TreeMap;
import java.util.stream.IntStream;

public class CodeCacheFull {
  public static void main(String[] args) {
    TreeMap<String, Integer> counts = new TreeMap<>();
    IntStream.range(0, 50_000).forEach(i -> counts.merge(Integer.toString(i * i % 7), 1, Integer::sum));
    System.out.println(counts);
  }
}
