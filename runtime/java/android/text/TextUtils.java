package android.text;

import java.util.Arrays;
import java.util.Iterator;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Text has no spans here, so whatever Android returns as a CharSequence is a String. */
public class TextUtils {
  public enum TruncateAt { START, MIDDLE, END, MARQUEE }

  private TextUtils() {}

  public static boolean isEmpty(CharSequence text) { return text == null || text.length() == 0; }
  public static String emptyIfNull(String text) { return text != null ? text : ""; }
  public static String nullIfEmpty(String text) { return isEmpty(text) ? null : text; }
  public static boolean isDigitsOnly(CharSequence text) { return text.codePoints().allMatch(Character::isDigit); }
  public static boolean isGraphic(CharSequence text) { return text.codePoints().anyMatch(TextUtils::isVisible); }
  public static boolean isGraphic(char c) { return isVisible(c); }

  public static String substring(CharSequence text, int start, int end) {
    return text.subSequence(start, end).toString();
  }

  public static CharSequence stringOrSpannedString(CharSequence text) { return text != null ? text.toString() : null; }

  public static boolean equals(CharSequence a, CharSequence b) {
    return a == b || (a != null && b != null && a.toString().contentEquals(b));
  }

  public static void getChars(CharSequence text, int start, int end, char[] target, int offset) {
    substring(text, start, end).getChars(0, end - start, target, offset);
  }

  public static int getTrimmedLength(CharSequence text) { return text.toString().trim().length(); }

  public static CharSequence getReverse(CharSequence text, int start, int end) {
    return new StringBuilder().append(text, start, end).reverse().toString();
  }

  public static CharSequence concat(CharSequence... parts) { return parts.length == 1 ? parts[0] : join("", parts); }
  public static String join(CharSequence delimiter, Object[] tokens) { return join(delimiter, Arrays.asList(tokens)); }

  public static String join(CharSequence delimiter, Iterable<?> tokens) {
    StringJoiner text = new StringJoiner(String.valueOf(delimiter));
    for (Object token : tokens) text.add(String.valueOf(token));
    return text.toString();
  }

  /** Unlike String.split, it keeps empty pieces at the end, and finds none in an empty string. */
  public static String[] split(String text, String regex) {
    return text.isEmpty() ? new String[0] : text.split(regex, -1);
  }

  public static String[] split(String text, Pattern pattern) {
    return text.isEmpty() ? new String[0] : pattern.split(text, -1);
  }

  public static int indexOf(CharSequence text, char c) { return indexOf(text, c, 0); }
  public static int indexOf(CharSequence text, char c, int start) { return text.toString().indexOf(c, start); }

  public static int indexOf(CharSequence text, char c, int start, int end) {
    for (int i = start; i < end; i++) {
      if (text.charAt(i) == c) return i;
    }
    return -1;
  }

  public static int indexOf(CharSequence text, CharSequence needle) { return indexOf(text, needle, 0); }

  public static int indexOf(CharSequence text, CharSequence needle, int start) {
    return indexOf(text, needle, start, text.length());
  }

  public static int indexOf(CharSequence text, CharSequence needle, int start, int end) {
    int found = needle.length() == 0 ? start : text.toString().indexOf(needle.toString(), start);
    return needle.length() != 0 && found + needle.length() > end ? -1 : found;
  }

  public static int lastIndexOf(CharSequence text, char c) { return lastIndexOf(text, c, text.length() - 1); }
  public static int lastIndexOf(CharSequence text, char c, int last) { return lastIndexOf(text, c, 0, last); }

  public static int lastIndexOf(CharSequence text, char c, int start, int last) {
    int found = text.toString().lastIndexOf(c, last);
    return found >= start ? found : -1;
  }

  public static boolean regionMatches(CharSequence one, int oneStart, CharSequence two, int twoStart, int length) {
    return substring(one, oneStart, oneStart + length).equals(substring(two, twoStart, twoStart + length));
  }

  /** Replaces the first occurrence of each source. */
  public static CharSequence replace(CharSequence template, String[] sources, CharSequence[] destinations) {
    String original = template.toString();
    StringBuilder text = new StringBuilder();
    for (int position = 0; position < original.length();) {
      int source = 0;
      while (source < sources.length && (sources[source].isEmpty() || original.indexOf(sources[source]) != position)) {
        source++;
      }
      if (source == sources.length) {
        text.append(original.charAt(position++));
      } else {
        text.append(destinations[source]);
        position += sources[source].length();
      }
    }
    return text.toString();
  }

  /** Replaces ^1 to ^9 with the values, and ^^ with a caret. */
  public static CharSequence expandTemplate(CharSequence template, CharSequence... values) {
    if (values.length > 9) throw new IllegalArgumentException("max of 9 values are supported");
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < template.length(); i++) {
      char next = template.charAt(i) == '^' && i + 1 < template.length() ? template.charAt(i + 1) : 0;
      if (next >= '0' && next <= '9') {
        if (next == '0' || next - '0' > values.length) {
          throw new IllegalArgumentException("template requests value ^" + next + "; " + values.length + " provided");
        }
        text.append(values[template.charAt(++i) - '1']);
      } else {
        text.append(template.charAt(next == '^' ? i++ : i));
      }
    }
    return text.toString();
  }

  public static String htmlEncode(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("'", "&#39;")
        .replace("\"", "&quot;");
  }

  private static boolean isVisible(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL, Character.FORMAT, Character.SURROGATE, Character.UNASSIGNED, Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR, Character.SPACE_SEPARATOR -> false;
      default -> true;
    };
  }

  public interface StringSplitter extends Iterable<String> {
    void setString(String text);
  }

  public static class SimpleStringSplitter implements StringSplitter, Iterator<String> {
    private final char delimiter;
    private String text = "";
    private int position;

    public SimpleStringSplitter(char delimiter) { this.delimiter = delimiter; }

    @Override
    public void setString(String text) {
      this.text = text;
      position = 0;
    }

    @Override public Iterator<String> iterator() { return this; }
    @Override public boolean hasNext() { return position < text.length(); }

    @Override
    public String next() {
      int end = text.indexOf(delimiter, position);
      String piece = text.substring(position, end >= 0 ? end : text.length());
      position += piece.length() + 1;
      return piece;
    }
  }
}
