/** Runs until a debugger tells it to stop, by which time its loop is compiled. Tests find lines by their comments. */
public class Spinner {
  static volatile boolean done;

  static int mix(int seed, String label) {
    int doubled = seed * 2;
    int unused = label.length();
    int sum = doubled + 1; // sum
    return sum; // return
  }

  public static void main(String[] arguments) throws InterruptedException {
    long total = 0;
    while (!done) {
      for (int i = 0; i < 2000; i++) {
        total += mix(20, "label"); // call
      }
      Thread.sleep(5);
    }
    System.out.println(total % 41 == 0 ? "untouched" : "changed");
  }
}
