import java.util.Arrays;

/** System.arraycopy and clone: results, overlaps and every refusal. */
public class ArrayCopies {
    static void copy(Object from, int fromIndex, Object to, int toIndex, int count) {
        try {
            System.arraycopy(from, fromIndex, to, toIndex, count);
        } catch (NullPointerException e) {
            System.out.print("null: ");
        } catch (RuntimeException e) {
            System.out.print(e + ": ");
        }
        System.out.println(Arrays.deepToString(new Object[] {to}));
    }

    public static void main(String[] args) {
        long[] longs = {1, 2, 3, 4, 5};
        copy(longs, 0, longs, 1, 4);
        copy(longs, 2, longs, 0, 3);
        String[] words = "a b c d e f g h i j k".split(" ");
        copy(words, 0, words, 2, 9);
        copy(words, 3, words, 0, 8);
        copy(words, 11, words.clone(), 11, 0);
        copy(new Object[] {"x", null, 1, "y"}, 0, new String[4], 0, 4);
        copy(new Integer[] {null, 1}, 0, new String[2], 0, 2);
        copy(null, 0, longs, 0, 0);
        copy("text", 0, longs, 0, 0);
        copy(longs, 0, "text", 0, 0);
        copy(longs, 0, new int[1], 0, 0);
        copy(longs, 0, words, 0, 0);
        copy(words, 0, longs, 0, 0);
        copy(longs, -1, longs, 0, 0);
        copy(words, 0, words, -1, 0);
        copy(longs, 0, longs, 0, -1);
        copy(words, Integer.MAX_VALUE, words, 0, Integer.MAX_VALUE);
        copy(longs, 0, longs, 3, 3);
        System.out.println(Arrays.deepToString(new int[2][1][0].clone()));
    }
}
