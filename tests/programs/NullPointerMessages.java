// NOT AS DEX: only a class file has these messages.
import java.util.List;
import java.util.function.ToIntFunction;

/** What a NullPointerException says of each kind of instruction and operand, cold and hot. */
public class NullPointerMessages {
  static class Node {
    Node next;
    long wide;
    int[][] grid = new int[2][];
    Node[] children = new Node[2];

    Node find(String name, Object[] more, StringBuilder text, double weight, List<?> list) {
      return null;
    }

    long chase() {
      return next.wide;
    }
  }

  static Node none;
  static int one = 1;

  static <T> T nothing() {
    return null;
  }

  static Node ring(int length) {
    Node first = null;
    for (int i = 0; i < length; i++) {
      Node node = new Node();
      node.next = first;
      first = node;
    }
    return first;
  }

  static long fail(int kind, Node node, int[] numbers) {
    Node absent = null;
    switch (kind) {
      case 0: return absent.wide;
      case 1: absent.wide = 3; break;
      case 2: return numbers.length;
      case 3: return numbers[1];
      case 4: numbers[one] += 2; break;
      case 5: NullPointerMessages.<long[]>nothing()[0] = 1L << kind; break;
      case 6: return NullPointerMessages.<byte[]>nothing()[0];
      case 7: NullPointerMessages.<Object[]>nothing()[0] = "text"; break;
      case 8: return node.grid[one][0];
      case 9: return node.children[kind - 9].wide;
      case 10: return node.find("a", null, null, kind / 2.0, null).wide;
      case 11: none.find("a", null, null, kind, null); break;
      case 12: return node.chase();
      case 13: return ring(7).next.next.next.next.next.next.next.wide;
      case 14: return (kind > one ? absent : node).wide;
      case 15: throw NullPointerMessages.<RuntimeException>nothing();
      case 16: synchronized (absent) { return 1; }
      case 17: return NullPointerMessages.<Integer>nothing();
      case 18: return NullPointerMessages.<List<?>>nothing().size();
      case 19: return ((String) null).length();
      case 20: throw new NullPointerException();
      case 21: throw new NullPointerException("its own");
      case 22: return ((ToIntFunction<String>) String::length).applyAsInt(null);
      case 23: System.arraycopy(numbers, 0, numbers, 0, 1); break;
      case 24: return "text".indexOf((String) null);
      case 25: return node.children[new int[] {1}[0]].children[0].wide++;
      case 26: return numbers.clone().length;
      case 27: try { return 1 / (one - 1); } catch (ArithmeticException e) { return e.getCause().hashCode(); }
      case 28: return new StringBuilder().append((char[]) null).length();
      case 29: return (new Node[1])[0].wide;
      case 30: return (new Node[1][1])[0][0].wide;
      case 31: return new Node().next.wide;
      case 32: return node.children["ab".length() / 2].children["".length()].wide;
      default: return node.grid[ring(1).grid.length - 1].length;
    }
    return 0;
  }

  static String message(int kind) {
    try {
      return "returned " + fail(kind, new Node(), null);
    } catch (NullPointerException e) {
      return String.valueOf(e.getMessage());
    }
  }

  static int callerOffset() {
    return StackWalker.getInstance().walk(frames -> frames.skip(1).findFirst()).get().getByteCodeIndex();
  }

  public static void main(String[] args) {
    System.out.println("offsets " + callerOffset() + " " + callerOffset());
    for (int kind = 0; kind < 34; kind++) {
      String cold = message(kind);
      System.out.println(kind + ": " + cold);
      for (int i = 0; i < 40; i++) {
        if (!message(kind).equals(cold)) throw new AssertionError(message(kind));
      }
    }
  }
}
