package android.util;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Objects;

public final class JsonReader implements Closeable {
  private static final int END = -1;

  private final Reader in;
  private final char[] buffer = new char[1024];
  private int position;
  private int limit;
  private int line = 1;
  private int column = 1;

  private final Deque<JsonScope> scopes = new ArrayDeque<>();
  private final StringBuilder builder = new StringBuilder();
  private boolean isLenient;
  private JsonToken token; // Null until the next one has been read.
  private String text;

  public JsonReader(Reader in) {
    this.in = Objects.requireNonNull(in, "in == null");
    scopes.push(JsonScope.EMPTY_DOCUMENT);
  }

  public void setLenient(boolean lenient) { isLenient = lenient; }
  public boolean isLenient() { return isLenient; }
  public void beginArray() throws IOException { take(JsonToken.BEGIN_ARRAY); }
  public void endArray() throws IOException { take(JsonToken.END_ARRAY); }
  public void beginObject() throws IOException { take(JsonToken.BEGIN_OBJECT); }
  public void endObject() throws IOException { take(JsonToken.END_OBJECT); }
  public String nextName() throws IOException { return take(JsonToken.NAME, "a name"); }
  public boolean nextBoolean() throws IOException { return Boolean.parseBoolean(take(JsonToken.BOOLEAN, "a boolean")); }
  public void nextNull() throws IOException { take(JsonToken.NULL, "null"); }
  public boolean hasNext() throws IOException { return peek() != JsonToken.END_OBJECT && token != JsonToken.END_ARRAY; }

  public String nextString() throws IOException {
    String value = peekText("a string");
    token = null;
    return value;
  }

  public double nextDouble() throws IOException {
    double value = Double.parseDouble(peekText("a double"));
    token = null;
    return value;
  }

  public long nextLong() throws IOException {
    long value = parseWhole(peekText("a long"));
    token = null;
    return value;
  }

  public int nextInt() throws IOException {
    long value = parseWhole(peekText("an int"));
    if (value != (int) value) throw new NumberFormatException(text);
    token = null;
    return (int) value;
  }

  public void skipValue() throws IOException {
    if (!hasNext() || token == JsonToken.END_DOCUMENT) throw new IllegalStateException("No element left to skip");
    int depth = 0;
    do {
      if (peek() == JsonToken.BEGIN_ARRAY || token == JsonToken.BEGIN_OBJECT) depth++;
      if (!hasNext()) depth--;
      token = null;
    } while (depth != 0);
  }

  public JsonToken peek() throws IOException {
    if (scopes.isEmpty()) throw new IllegalStateException("JsonReader is closed");
    if (token == null) token = readToken(scopes.peek());
    return token;
  }

  @Override
  public void close() throws IOException {
    scopes.clear();
    in.close();
  }

  @Override
  public String toString() {
    int start = Math.max(position - 20, 0);
    return "JsonReader near " + new String(buffer, start, Math.min(position + 20, limit) - start);
  }

  private void take(JsonToken wanted) throws IOException { take(wanted, wanted.name()); }

  private String take(JsonToken wanted, String description) throws IOException {
    if (peek() != wanted) throw new IllegalStateException("Expected " + description + " but was " + token);
    token = null;
    return text;
  }

  private String peekText(String description) throws IOException {
    if (peek() == JsonToken.STRING || token == JsonToken.NUMBER) return text;
    throw new IllegalStateException("Expected " + description + " but was " + token);
  }

  private static long parseWhole(String number) {
    try {
      return Long.parseLong(number);
    } catch (NumberFormatException notPlain) {
      double value = Double.parseDouble(number);
      if ((long) value != value) throw new NumberFormatException(number);
      return (long) value;
    }
  }

  private JsonToken readToken(JsonScope scope) throws IOException {
    if (scope == JsonScope.DOCUMENT) {
      if (skipSpace() == END) return JsonToken.END_DOCUMENT;
      if (!isLenient) throw syntaxError("Expected EOF");
      return readValue();
    }
    if (scope == JsonScope.EMPTY_DOCUMENT) {
      if (look() == '\ufeff') position++;
      enter(JsonScope.DOCUMENT);
      JsonToken first = readValue();
      if (isLenient || first == JsonToken.BEGIN_ARRAY || first == JsonToken.BEGIN_OBJECT) return first;
      throw new IOException("Expected JSON document to start with '[' or '{' but was " + first);
    }
    if (scope == JsonScope.AFTER_NAME) return readMemberValue();
    boolean isArray = scope == JsonScope.EMPTY_ARRAY || scope == JsonScope.ARRAY;
    int next = lookAtToken();
    if (next == (isArray ? ']' : '}')) {
      read();
      scopes.pop();
      return isArray ? JsonToken.END_ARRAY : JsonToken.END_OBJECT;
    }
    if (scope == JsonScope.ARRAY || scope == JsonScope.OBJECT) {
      if (next != ',' && next != ';') throw syntaxError(isArray ? "Unterminated array" : "Unterminated object");
      if (read() == ';') checkLenient();
    }
    enter(isArray ? JsonScope.ARRAY : JsonScope.AFTER_NAME);
    return isArray ? readElement() : readName();
  }

  private JsonToken readElement() throws IOException {
    if (",;]".indexOf(lookAtToken()) < 0) return readValue();
    checkLenient(); // An element that is left out is null.
    return JsonToken.NULL;
  }

  private JsonToken readName() throws IOException {
    int next = lookAtToken();
    if (next != '"') checkLenient();
    text = next == '"' || next == '\'' ? readQuoted() : readBare("Expected name");
    return JsonToken.NAME;
  }

  private JsonToken readMemberValue() throws IOException {
    int next = lookAtToken();
    if (next != ':' && next != '=') throw syntaxError("Expected ':'");
    if (read() == '=') {
      checkLenient();
      if (look() == '>') read();
    }
    enter(JsonScope.OBJECT);
    return readValue();
  }

  private JsonToken readValue() throws IOException {
    int next = lookAtToken();
    if (next == '[' || next == '{') {
      scopes.push(read() == '[' ? JsonScope.EMPTY_ARRAY : JsonScope.EMPTY_OBJECT);
      return next == '[' ? JsonToken.BEGIN_ARRAY : JsonToken.BEGIN_OBJECT;
    }
    if (next == '"' || next == '\'') {
      if (next == '\'') checkLenient();
      text = readQuoted();
      return JsonToken.STRING;
    }
    text = readBare("Expected literal value");
    if (text.equalsIgnoreCase("null")) return JsonToken.NULL;
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) return JsonToken.BOOLEAN;
    if (isNumber(text)) return JsonToken.NUMBER;
    checkLenient();
    return JsonToken.STRING;
  }

  private static boolean isNumber(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int end = text.startsWith("0", start) ? start + 1 : endOfDigits(text, start);
    if (end > 0 && text.startsWith(".", end)) end = endOfDigits(text, end + 1);
    if (end > 0 && text.regionMatches(true, end, "e", 0, 1)) {
      end = endOfDigits(text, text.startsWith("+", end + 1) || text.startsWith("-", end + 1) ? end + 2 : end + 1);
    }
    return end == text.length();
  }

  /** Negative if there is none. */
  private static int endOfDigits(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') end++;
    return end > start ? end : -1;
  }

  private String readBare(String complaint) throws IOException {
    builder.setLength(0);
    while (look() != END && "{}[]:, \t\f\r\n/\\;#=".indexOf(look()) < 0) builder.append((char) read());
    if (builder.length() == 0) throw syntaxError(complaint);
    return builder.toString();
  }

  private String readQuoted() throws IOException {
    builder.setLength(0);
    for (int quote = read(), next; (next = read()) != quote;) {
      if (next == END) throw syntaxError("Unterminated string");
      builder.append(next == '\\' ? readEscape() : (char) next);
    }
    return builder.toString();
  }

  private char readEscape() throws IOException {
    int letter = read();
    if (letter == END) throw syntaxError("Unterminated escape sequence");
    int known = "tbnrf".indexOf(letter);
    if (letter != 'u') return known >= 0 ? "\t\b\n\r\f".charAt(known) : (char) letter;
    int code = 0;
    for (int i = 0; i < 4; i++) {
      if (!HexFormat.isHexDigit(look())) throw syntaxError("Unterminated escape sequence");
      code = code << 4 | HexFormat.fromHexDigit(read());
    }
    return (char) code;
  }

  private int lookAtToken() throws IOException {
    if (skipSpace() == END) throw new EOFException("End of input");
    return look();
  }

  /** Skips comments too, and gives what follows them. */
  private int skipSpace() throws IOException {
    for (int next; (next = look()) != END;) {
      if (next == '#' || next == '/') {
        skipComment();
      } else if (next == ' ' || next == '\n' || next == '\t' || next == '\r') {
        read();
      } else {
        return next;
      }
    }
    return END;
  }

  private void skipComment() throws IOException {
    checkLenient();
    int kind = read() == '#' ? '/' : read();
    if (kind == '/') {
      while (look() != END && look() != '\n' && look() != '\r') read();
    } else if (kind == '*') {
      while (read() != '*' || look() != '/') {
        if (look() == END) throw syntaxError("Unterminated comment");
      }
      read();
    } else {
      throw syntaxError("Expected a comment");
    }
  }

  private int look() throws IOException {
    while (position == limit) {
      int count = in.read(buffer);
      if (count < 0) return END;
      position = 0;
      limit = count;
    }
    return buffer[position];
  }

  private int read() throws IOException {
    int next = look();
    if (next == END) return END;
    position++;
    if (next == '\n') line++;
    column = next == '\n' ? 1 : column + 1;
    return next;
  }

  private void enter(JsonScope scope) {
    scopes.pop();
    scopes.push(scope);
  }

  private void checkLenient() throws IOException {
    if (!isLenient) throw syntaxError("Use JsonReader.setLenient(true) to accept malformed JSON");
  }

  private IOException syntaxError(String message) {
    return new MalformedJsonException(message + " at line " + line + " column " + column);
  }
}
