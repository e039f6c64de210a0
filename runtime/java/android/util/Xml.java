package android.util;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;
import org.xmlpull.v1.XmlPullParserFactory;
import org.xmlpull.v1.XmlSerializer;

public class Xml {
  public static String FEATURE_RELAXED = "http://xmlpull.org/v1/doc/features.html#relaxed";

  public enum Encoding {
    US_ASCII, UTF_8, UTF_16, ISO_8859_1;

    String standardName() { return name().replace('_', '-'); }
  }

  private Xml() {}

  /** It processes namespaces. */
  public static XmlPullParser newPullParser() {
    try {
      XmlPullParserFactory factory = XmlPullParserFactory.newInstance();
      factory.setNamespaceAware(true);
      return factory.newPullParser();
    } catch (XmlPullParserException impossible) {
      throw new AssertionError(impossible);
    }
  }

  public static XmlSerializer newSerializer() {
    try {
      return XmlPullParserFactory.newInstance().newSerializer();
    } catch (XmlPullParserException impossible) {
      throw new AssertionError(impossible);
    }
  }

  public static Encoding findEncodingByName(String name) throws UnsupportedEncodingException {
    if (name == null) return Encoding.UTF_8;
    for (Encoding encoding : Encoding.values()) {
      if (encoding.standardName().equalsIgnoreCase(name)) return encoding;
    }
    throw new UnsupportedEncodingException(name);
  }

  public static void parse(String xml, ContentHandler handler) throws SAXException {
    try {
      parse(new StringReader(xml), handler);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  public static void parse(Reader in, ContentHandler handler) throws IOException, SAXException {
    parse(new InputSource(in), handler);
  }

  public static void parse(InputStream in, Encoding encoding, ContentHandler handler) throws IOException, SAXException {
    InputSource source = new InputSource(in);
    source.setEncoding(encoding.standardName());
    parse(source, handler);
  }

  private static void parse(InputSource source, ContentHandler handler) throws IOException, SAXException {
    XMLReader reader;
    try {
      reader = SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
    } catch (ParserConfigurationException failure) {
      throw new SAXException(failure);
    }
    // Android's parser fetches no external entity.
    reader.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
    reader.setErrorHandler(new DefaultHandler());
    reader.setContentHandler(handler);
    reader.parse(source);
  }
}
