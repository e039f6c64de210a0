package android.util;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Objects;

public final class JsonWriter implements Closeable {
  private final Writer out;
  private final Deque<JsonScope> scopes = new ArrayDeque<>();
  private String indent = "";
  private boolean isLenient;

  public JsonWriter(Writer out) {
    this.out = Objects.requireNonNull(out, "out == null");
    scopes.push(JsonScope.EMPTY_DOCUMENT);
  }

  public void setIndent(String indent) { this.indent = Objects.requireNonNull(indent); }
  public void setLenient(boolean lenient) { isLenient = lenient; }
  public boolean isLenient() { return isLenient; }
  public void flush() throws IOException { out.flush(); }

  public JsonWriter beginArray() throws IOException { return open(JsonScope.EMPTY_ARRAY, '['); }
  public JsonWriter beginObject() throws IOException { return open(JsonScope.EMPTY_OBJECT, '{'); }
  public JsonWriter endArray() throws IOException { return end(JsonScope.EMPTY_ARRAY, JsonScope.ARRAY, ']'); }
  public JsonWriter endObject() throws IOException { return end(JsonScope.EMPTY_OBJECT, JsonScope.OBJECT, '}'); }
  public JsonWriter nullValue() throws IOException { return literal("null"); }
  public JsonWriter value(boolean value) throws IOException { return literal(Boolean.toString(value)); }
  public JsonWriter value(long value) throws IOException { return literal(Long.toString(value)); }
  public JsonWriter value(double value) throws IOException { return value(Double.valueOf(value)); }

  public JsonWriter value(String value) throws IOException {
    return value == null ? nullValue() : literal(quote(value));
  }

  public JsonWriter value(Number value) throws IOException {
    String text = String.valueOf(value);
    if (!isLenient && (text.endsWith("Infinity") || text.equals("NaN"))) {
      throw new IllegalArgumentException("Numeric values must be finite, but was " + value);
    }
    return literal(text);
  }

  public JsonWriter name(String name) throws IOException {
    String quoted = quote(Objects.requireNonNull(name, "name == null"));
    JsonScope scope = scopes.peek();
    if (scope != JsonScope.EMPTY_OBJECT && scope != JsonScope.OBJECT) throw nestingProblem();
    if (scope == JsonScope.OBJECT) out.write(',');
    newLine();
    enter(JsonScope.AFTER_NAME);
    out.write(quoted);
    return this;
  }

  @Override
  public void close() throws IOException {
    out.close();
    if (scopes.peek() != JsonScope.DOCUMENT) throw new IOException("Incomplete document");
  }

  private JsonWriter open(JsonScope scope, char bracket) throws IOException {
    beforeValue(true);
    scopes.push(scope);
    out.write(bracket);
    return this;
  }

  private JsonWriter end(JsonScope empty, JsonScope filled, char bracket) throws IOException {
    if (scopes.peek() != empty && scopes.peek() != filled) throw nestingProblem();
    if (scopes.pop() == filled) newLine();
    out.write(bracket);
    return this;
  }

  private JsonWriter literal(String text) throws IOException {
    beforeValue(false);
    out.write(text);
    return this;
  }

  private void beforeValue(boolean isContainer) throws IOException {
    switch (scopes.peek()) {
      case EMPTY_DOCUMENT -> {
        if (!isLenient && !isContainer) throw new IllegalStateException("JSON must start with an array or an object.");
        enter(JsonScope.DOCUMENT);
      }
      case EMPTY_ARRAY, ARRAY -> {
        if (scopes.peek() == JsonScope.ARRAY) out.write(',');
        enter(JsonScope.ARRAY);
        newLine();
      }
      case AFTER_NAME -> {
        out.write(indent.isEmpty() ? ":" : ": ");
        enter(JsonScope.OBJECT);
      }
      case DOCUMENT -> throw new IllegalStateException("JSON must have only one top-level value.");
      default -> throw nestingProblem();
    }
  }

  private void enter(JsonScope scope) {
    scopes.pop();
    scopes.push(scope);
  }

  private void newLine() throws IOException {
    if (!indent.isEmpty()) out.write('\n' + indent.repeat(scopes.size() - 1));
  }

  private IllegalStateException nestingProblem() { return new IllegalStateException("Nesting problem: " + scopes); }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int known = "\"\\\t\b\n\r\f".indexOf(c);
      if (known >= 0) {
        quoted.append('\\').append("\"\\tbnrf".charAt(known));
      } else if (c < ' ' || c == 0x2028 || c == 0x2029) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
