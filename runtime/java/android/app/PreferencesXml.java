package android.app;

import android.util.Xml;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** Android's file format for preferences, so that a file can move to or from a device. */
final class PreferencesXml {
  private PreferencesXml() {}

  static Map<String, Object> parse(InputStream in) throws IOException {
    try {
      XmlPullParser parser = Xml.newPullParser();
      parser.setInput(in, "UTF-8");
      parser.nextTag();
      parser.require(XmlPullParser.START_TAG, null, "map");
      Map<String, Object> values = new HashMap<>();
      while (parser.nextTag() == XmlPullParser.START_TAG) {
        values.put(parser.getAttributeValue(null, "name"), parseValue(parser));
      }
      values.values().removeIf(value -> value == null);
      return values;
    } catch (XmlPullParserException | RuntimeException malformed) {
      throw new IOException(malformed.getMessage(), malformed);
    }
  }

  private static Object parseValue(XmlPullParser parser) throws IOException, XmlPullParserException {
    String type = parser.getName();
    if (type.equals("set")) {
      Set<Object> members = new HashSet<>();
      while (parser.nextTag() == XmlPullParser.START_TAG) members.add(parseValue(parser));
      return members;
    }
    String attribute = parser.getAttributeValue(null, "value");
    String text = parser.nextText();
    return switch (type) {
      case "string" -> text;
      case "int" -> Integer.valueOf(attribute);
      case "long" -> Long.valueOf(attribute);
      case "float" -> Float.valueOf(attribute);
      case "boolean" -> Boolean.valueOf(attribute);
      case "null" -> null;
      default -> throw new IOException("unknown tag " + type);
    };
  }

  static String format(Map<String, Object> values) {
    StringBuilder xml = new StringBuilder("<?xml version='1.0' encoding='utf-8' standalone='yes' ?>\n<map>\n");
    values.forEach((name, value) -> format(xml, "    ", name, value));
    return xml.append("</map>\n").toString();
  }

  private static void format(StringBuilder xml, String indent, String name, Object value) {
    String type = value == null ? "null" : value instanceof Set ? "set" : value instanceof Integer ? "int"
        : value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    xml.append(indent).append('<').append(type);
    if (name != null) escape(xml.append(" name=\""), name).append('"');
    if (value instanceof Set<?> members) {
      xml.append(">\n");
      for (Object member : members) format(xml, indent + indent, null, member);
      xml.append(indent).append("</set>\n");
    } else if (value instanceof String text) {
      escape(xml.append('>'), text).append("</string>\n");
    } else {
      xml.append(value != null ? " value=\"" + value + "\"" : "").append(" />\n");
    }
  }

  private static StringBuilder escape(StringBuilder xml, String text) {
    for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
      c = text.codePointAt(i);
      int markup = "&<>\"".indexOf(c);
      if (markup >= 0) {
        xml.append(c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&quot;");
      } else if (c < ' ' || Character.getType(c) == Character.SURROGATE) {
        xml.append("&#").append(c).append(';');
      } else {
        xml.appendCodePoint(c);
      }
    }
    return xml;
  }
}
