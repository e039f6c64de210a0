import java.util.function.IntUnaryOperator;

/** What Churn loads again and again, each time with other digits in all its names. */
public class Guest0000000 implements IntUnaryOperator {
  private static final int[] table0000000 = new int[64];
  private final String label0000000 = "label0000000";

  private int step0000000(int value) {
    return table0000000[value & 63] + value + Integer.parseInt(label0000000, 5, 12, 10);
  }

  @Override
  public int applyAsInt(int value) {
    return step0000000(value);
  }
}
