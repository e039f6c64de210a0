/** Makes the mistake with JNI that its argument names. */
public class Misuse {
  static int counter;
  long size;
  String name;

  static native String commit(String mistake, Misuse object, int[] numbers);

  static int count(String text) {
    return text.length();
  }

  public static void main(String[] arguments) {
    System.loadLibrary("Misuse");
    commit("keep", new Misuse(), new int[4]);
    commit(arguments[0], new Misuse(), new int[4]);
    System.out.println("survived");
  }
}
