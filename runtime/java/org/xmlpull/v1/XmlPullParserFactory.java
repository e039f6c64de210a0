package org.xmlpull.v1;

import java.util.LinkedHashMap;
import java.util.Map;
import org.kxml2.io.KXmlSerializer;

/** As on Android, it always makes kXML's parser and serializer. */
public class XmlPullParserFactory {
  public static final String PROPERTY_NAME = "org.xmlpull.v1.XmlPullParserFactory";

  private final Map<String, Boolean> features = new LinkedHashMap<>();

  protected XmlPullParserFactory() {}

  public static XmlPullParserFactory newInstance() throws XmlPullParserException { return new XmlPullParserFactory(); }

  public static XmlPullParserFactory newInstance(String classNames, Class<?> context) throws XmlPullParserException {
    return newInstance();
  }

  public void setFeature(String name, boolean state) throws XmlPullParserException { features.put(name, state); }
  public boolean getFeature(String name) { return features.getOrDefault(name, false); }
  public void setNamespaceAware(boolean aware) { features.put(XmlPullParser.FEATURE_PROCESS_NAMESPACES, aware); }
  public boolean isNamespaceAware() { return getFeature(XmlPullParser.FEATURE_PROCESS_NAMESPACES); }
  public void setValidating(boolean validating) { features.put(XmlPullParser.FEATURE_VALIDATION, validating); }
  public boolean isValidating() { return getFeature(XmlPullParser.FEATURE_VALIDATION); }

  public XmlPullParser newPullParser() throws XmlPullParserException {
    XmlPullParser parser = new UnicodeParser();
    for (Map.Entry<String, Boolean> feature : features.entrySet()) {
      if (feature.getValue()) parser.setFeature(feature.getKey(), true);
    }
    return parser;
  }

  public XmlSerializer newSerializer() throws XmlPullParserException { return new KXmlSerializer(); }
}
