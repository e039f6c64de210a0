package android.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.os.Parcel;
import android.os.Parcelable;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** As on Android, nothing is validated: any text parses, and gives some answer to each question. */
public class Uri implements Parcelable, Comparable<Uri> {
  public static final Uri EMPTY = new Builder().build();
  public static final Creator<Uri> CREATOR = new Creator<>() {
    @Override
    public Uri createFromParcel(Parcel in) {
      String text = in.readString();
      return text != null ? parse(text) : null;
    }

    @Override public Uri[] newArray(int size) { return new Uri[size]; }
  };

  // All but the scheme are encoded. The path is null just if the URI is opaque.
  private final String text, scheme, specificPart, authority, path, query, fragment;

  private Uri(String text, String scheme, String specificPart, String authority, String path, String query,
      String fragment) {
    this.text = text;
    this.scheme = scheme;
    this.specificPart = specificPart;
    this.authority = authority;
    this.path = path;
    this.query = query;
    this.fragment = fragment;
  }

  public static Uri parse(String text) {
    int colon = Objects.requireNonNull(text, "uriString").indexOf(':');
    int end = findAny(text, "#", colon + 1);
    int question = findAny(text, "?#", colon + 1);
    boolean hasAuthority = text.startsWith("//", colon + 1);
    int pathStart = hasAuthority ? findAny(text, "/\\?#", colon + 3) : colon + 1;
    return new Uri(text, colon >= 0 ? text.substring(0, colon) : null, text.substring(colon + 1, end),
        hasAuthority ? text.substring(colon + 3, pathStart) : null,
        colon < 0 || text.startsWith("/", colon + 1) ? text.substring(pathStart, question) : null,
        question < end ? text.substring(question + 1, end) : null,
        end < text.length() ? text.substring(end + 1) : null);
  }

  public static Uri fromFile(File file) {
    String path = Objects.requireNonNull(file, "file").getAbsolutePath();
    return new Builder().scheme("file").authority("").path(path).build();
  }

  public static Uri fromParts(String scheme, String specificPart, String fragment) {
    return new Builder().scheme(Objects.requireNonNull(scheme, "scheme"))
        .opaquePart(Objects.requireNonNull(specificPart, "ssp")).fragment(fragment).build();
  }

  public static Uri withAppendedPath(Uri base, String encodedSegment) {
    return base.buildUpon().appendEncodedPath(encodedSegment).build();
  }

  public static void writeToParcel(Parcel out, Uri uri) { out.writeString(uri != null ? uri.text : null); }

  public boolean isHierarchical() { return path != null; }
  public boolean isOpaque() { return path == null; }
  public boolean isRelative() { return scheme == null; }
  public boolean isAbsolute() { return scheme != null; }
  public String getScheme() { return scheme; }
  public String getEncodedSchemeSpecificPart() { return specificPart; }
  public String getEncodedAuthority() { return authority; }
  public String getEncodedPath() { return path; }
  public String getEncodedQuery() { return query; }
  public String getEncodedFragment() { return fragment; }
  public String getSchemeSpecificPart() { return decode(specificPart); }
  public String getAuthority() { return decode(authority); }
  public String getUserInfo() { return decode(getEncodedUserInfo()); }
  public String getPath() { return decode(path); }
  public String getQuery() { return decode(query); }
  public String getFragment() { return decode(fragment); }

  public String getEncodedUserInfo() {
    int at = authority != null ? authority.lastIndexOf('@') : -1;
    return at >= 0 ? authority.substring(0, at) : null;
  }

  public String getHost() {
    return authority != null ? decode(authority.substring(authority.lastIndexOf('@') + 1, endOfHost())) : null;
  }

  public int getPort() {
    if (authority == null || endOfHost() == authority.length()) return -1;
    try {
      return Integer.parseInt(authority.substring(endOfHost() + 1));
    } catch (NumberFormatException emptyOrHuge) {
      return -1;
    }
  }

  private int endOfHost() {
    int digits = authority.length();
    while (digits > 0 && authority.charAt(digits - 1) >= '0' && authority.charAt(digits - 1) <= '9') digits--;
    return authority.startsWith(":", digits - 1) ? digits - 1 : authority.length();
  }

  public List<String> getPathSegments() {
    List<String> segments = new ArrayList<>();
    for (String segment : path != null ? path.split("/") : new String[0]) {
      if (!segment.isEmpty()) segments.add(decode(segment));
    }
    return Collections.unmodifiableList(segments);
  }

  public String getLastPathSegment() {
    List<String> segments = getPathSegments();
    return segments.isEmpty() ? null : segments.get(segments.size() - 1);
  }

  public Set<String> getQueryParameterNames() {
    Set<String> names = new LinkedHashSet<>();
    for (String pair : queryPairs()) names.add(decode(pair.substring(0, findAny(pair, "=", 0))));
    return Collections.unmodifiableSet(names);
  }

  public List<String> getQueryParameters(String key) {
    List<String> values = encodedValuesOf(key);
    values.replaceAll(Uri::decode);
    return Collections.unmodifiableList(values);
  }

  /** Only this method reads a plus sign as a space. */
  public String getQueryParameter(String key) {
    List<String> values = encodedValuesOf(key);
    return values.isEmpty() ? null : decode(values.get(0).replace('+', ' '));
  }

  public boolean getBooleanQueryParameter(String key, boolean otherwise) {
    String value = getQueryParameter(key);
    return value == null ? otherwise : !value.equalsIgnoreCase("false") && !value.equals("0");
  }

  private String[] queryPairs() {
    if (isOpaque()) throw new UnsupportedOperationException("This isn't a hierarchical URI.");
    return query != null ? query.split("&") : new String[0];
  }

  private List<String> encodedValuesOf(String key) {
    String[] pairs = queryPairs();
    String name = encode(Objects.requireNonNull(key, "key"));
    List<String> values = new ArrayList<>();
    for (String pair : pairs) {
      int end = findAny(pair, "=", 0);
      if (end == name.length() && pair.startsWith(name)) values.add(pair.substring(Math.min(end + 1, pair.length())));
    }
    return values;
  }

  public Uri normalizeScheme() {
    String lower = scheme != null ? scheme.toLowerCase(Locale.ROOT) : null;
    return Objects.equals(lower, scheme) ? this : buildUpon().scheme(lower).build();
  }

  public Builder buildUpon() {
    Builder builder = new Builder().scheme(scheme).encodedFragment(fragment);
    if (isOpaque()) return builder.encodedOpaquePart(specificPart);
    return builder.encodedAuthority(authority).encodedPath(path).encodedQuery(query);
  }

  @Override public boolean equals(Object other) { return other instanceof Uri it && text.equals(it.text); }
  @Override public int hashCode() { return text.hashCode(); }
  @Override public int compareTo(Uri other) { return text.compareTo(other.text); }
  @Override public String toString() { return text; }
  @Override public int describeContents() { return 0; }
  @Override public void writeToParcel(Parcel out, int flags) { writeToParcel(out, this); }

  public static String encode(String text) { return encode(text, null); }

  public static String encode(String text, String alsoAllowed) {
    if (text == null) return null;
    StringBuilder encoded = new StringBuilder();
    for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
      c = text.codePointAt(i);
      boolean isUnreserved = c < 128 && (Character.isLetterOrDigit(c) || "_-!.~'()*".indexOf(c) >= 0);
      if (isUnreserved || (alsoAllowed != null && alsoAllowed.indexOf(c) >= 0)) {
        encoded.appendCodePoint(c);
      } else {
        HexFormat.of().withPrefix("%").withUpperCase().formatHex(encoded, Character.toString(c).getBytes(UTF_8));
      }
    }
    return encoded.toString();
  }

  /** A malformed escape, or bytes that are not UTF-8, give the replacement character. */
  public static String decode(String text) {
    if (text == null || text.indexOf('%') < 0) return text;
    StringBuilder decoded = new StringBuilder();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int i = 0; i < text.length();) {
      for (; text.startsWith("%", i) && isHexAt(text, i + 1) && isHexAt(text, i + 2); i += 3) {
        bytes.write(HexFormat.fromHexDigits(text, i + 1, i + 3));
      }
      if (bytes.size() != 0) {
        decoded.append(bytes.toString(UTF_8));
        bytes.reset();
      } else if (text.charAt(i) == '%') {
        decoded.append('\ufffd');
        i += isHexAt(text, i + 1) ? 3 : 2;
      } else {
        decoded.append(text.charAt(i++));
      }
    }
    return decoded.toString();
  }

  private static boolean isHexAt(String text, int index) {
    return index < text.length() && HexFormat.isHexDigit(text.charAt(index));
  }

  /** The length of the text if there is none. */
  private static int findAny(String text, String characters, int start) {
    int index = start;
    while (index < text.length() && characters.indexOf(text.charAt(index)) < 0) index++;
    return index;
  }

  public static final class Builder {
    private String scheme, opaquePart, authority, path, query, fragment;

    public Builder() {}

    public Builder opaquePart(String part) { return encodedOpaquePart(encode(part)); }
    public Builder authority(String part) { return encodedAuthority(encode(part)); }
    public Builder path(String part) { return encodedPath(encode(part, "/")); }
    public Builder appendPath(String segment) { return appendEncodedPath(encode(segment)); }
    public Builder query(String part) { return encodedQuery(encode(part)); }
    public Builder clearQuery() { return encodedQuery(null); }
    public Builder fragment(String part) { return encodedFragment(encode(part)); }

    public Builder appendEncodedPath(String segment) {
      return encodedPath((path == null ? "/" : path.endsWith("/") ? path : path + "/") + segment);
    }

    public Builder appendQueryParameter(String key, String value) {
      return encodedQuery((isEmpty(query) ? "" : query + "&") + encode(key) + "=" + encode(value));
    }

    public Builder scheme(String part) {
      scheme = part;
      return this;
    }

    public Builder encodedOpaquePart(String part) {
      opaquePart = part;
      return this;
    }

    public Builder encodedAuthority(String part) {
      authority = part;
      return encodedOpaquePart(null);
    }

    public Builder encodedPath(String part) {
      path = part;
      return encodedOpaquePart(null);
    }

    public Builder encodedQuery(String part) {
      query = part;
      return encodedOpaquePart(null);
    }

    public Builder encodedFragment(String part) {
      fragment = part;
      return this;
    }

    public Uri build() {
      if (opaquePart != null) {
        if (scheme == null) throw new UnsupportedOperationException("An opaque URI must have a scheme.");
        return new Uri(textAround(opaquePart), scheme, opaquePart, null, null, null, fragment);
      }
      boolean needsSlash = (scheme != null || !isEmpty(authority)) && !isEmpty(path) && !path.startsWith("/");
      String fullPath = path == null ? "" : needsSlash ? "/" + path : path;
      String part = (authority != null ? "//" + authority : "") + fullPath + (isEmpty(query) ? "" : "?" + query);
      return new Uri(textAround(part), scheme, part, authority, fullPath, query, fragment);
    }

    @Override public String toString() { return build().toString(); }

    private String textAround(String specificPart) {
      return (scheme != null ? scheme + ":" : "") + specificPart + (isEmpty(fragment) ? "" : "#" + fragment);
    }

    private static boolean isEmpty(String part) { return part == null || part.isEmpty(); }
  }
}
