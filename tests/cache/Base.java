/** The tests patch its text, which compiled code of {@link Subject} has inlined. */
public class Base {
  String inherited() {
    return "base-1";
  }
}
