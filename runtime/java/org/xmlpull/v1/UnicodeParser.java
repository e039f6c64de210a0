package org.xmlpull.v1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.kxml2.io.KXmlParser;

/**
 * kXML cuts a character reference down to 16 bits. Android's copy does not, and its serializer writes every emoji that
 * way, so such references are resolved before kXML sees them.
 */
final class UnicodeParser extends KXmlParser {
  @Override
  public void setInput(Reader in) throws XmlPullParserException {
    super.setInput(in != null ? new Resolver(in) : null);
  }

  private static final class Resolver extends Reader {
    private static final int LONGEST_REFERENCE = 12;

    private final BufferedReader in;
    private String endOfVerbatim; // Null unless a CDATA section or a comment is open.
    private String ready = "";
    private int position;

    Resolver(Reader in) { this.in = new BufferedReader(in); }

    @Override public void close() throws IOException { in.close(); }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
      int count = 0;
      for (int next; count < length && (count == 0 || in.ready()) && (next = read()) >= 0; count++) {
        target[offset + count] = (char) next;
      }
      return count == 0 && length != 0 ? -1 : count;
    }

    @Override
    public int read() throws IOException {
      if (position < ready.length()) return ready.charAt(position++);
      int next = in.read();
      if (endOfVerbatim != null) {
        if (next == endOfVerbatim.charAt(0) && passes(endOfVerbatim.substring(1))) endOfVerbatim = null;
      } else if (next == '<') {
        endOfVerbatim = passes("![CDATA[") ? "]]>" : passes("!--") ? "-->" : null;
      } else if (next == '&') {
        return resolveReference();
      }
      return next;
    }

    /** If the text comes next, it is passed on as it is. Reads no further than the first difference. */
    private boolean passes(String text) throws IOException {
      in.mark(text.length());
      for (int i = 0; i < text.length(); i++) {
        if (in.read() == text.charAt(i)) continue;
        in.reset();
        return false;
      }
      makeReady(text);
      return true;
    }

    private int resolveReference() throws IOException {
      in.mark(LONGEST_REFERENCE);
      int code = 0;
      int next = in.read() == '#' ? in.read() : -1;
      int radix = next == 'x' ? 16 : 10;
      if (next == 'x') next = in.read();
      for (int length = 3; length < LONGEST_REFERENCE - 2 && Character.digit(next, radix) >= 0; length++) {
        code = code * radix + Character.digit(next, radix);
        next = in.read();
      }
      if (next != ';' || !Character.isSupplementaryCodePoint(code)) {
        in.reset();
        return '&';
      }
      makeReady(Character.toString(code));
      return read();
    }

    private void makeReady(String text) {
      ready = text;
      position = 0;
    }
  }
}
