/** Another class with a main method, to make a bare file ambiguous. */
public class Second {
  public static void main(String[] args) {
    System.out.println("second");
  }
}
