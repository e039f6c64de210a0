/** Meets the fault of miscompile.cc in one hot method of several, and only once a call in it is inlined. */
public class Miscompiled {
  static int flip(int value, int mask) {
    return value ^ mask;
  }

  static int twice(int value) {
    return 2 * value;
  }

  static int innocent(int value) {
    return flip(twice(value), 77);
  }

  static int guilty(int value) {
    return twice(flip(twice(value), 0xff00ff));
  }

  public static void main(String[] args) {
    int sum = 0;
    for (int i = 0; i < 1500; i++) sum += innocent(i);
    for (int i = 0; i < 1500; i++) sum += guilty(i);
    for (int i = 0; i < 1500; i++) sum += Integer.toString(i).length();
    System.out.println(sum);
  }
}
