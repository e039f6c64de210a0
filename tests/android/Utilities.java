import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.os.Parcel;
import android.text.TextUtils;
import android.util.*;
import android.util.Base64;
import java.io.*;
import java.util.*;
import org.json.JSONObject;
import org.xmlpull.v1.*;

public class Utilities {
    public static void main(String[] arguments) throws Exception {
        base64();
        uriParsing();
        uriBuilding();
        text();
        containers();
        cache();
        bundles();
        json();
        xml();
        Check.holds(Build.VERSION.SDK_INT >= Build.VERSION_CODES.P && Build.SUPPORTED_ABIS.length == 1);
        Check.holds(Log.isLoggable("tag", Log.INFO) && !Log.isLoggable("tag", Log.DEBUG));
    }

    static void base64() throws IOException {
        byte[] bytes = {-5, -1, 1, 2};
        Check.same(Base64.encodeToString(bytes, 0), "+/8BAg==\n");
        Check.same(Base64.encodeToString(bytes, 4 | 8), "-_8BAg==\r\n");
        Check.same(Base64.encodeToString(bytes, 1 | 2), "+/8BAg");
        Check.same(Base64.encodeToString(new byte[0], 0), "");
        Random random = new Random(1);
        for (int size = 1; size < 180; size++) {
            byte[] data = new byte[size];
            random.nextBytes(data);
            String text = Base64.encodeToString(data, 0);
            Check.same(text, java.util.Base64.getMimeEncoder(76, new byte[] {'\n'}).encodeToString(data) + "\n");
            Check.same(Base64.decode(text, 0), data);
            ByteArrayOutputStream sink = new ByteArrayOutputStream();
            try (OutputStream out = new Base64OutputStream(sink, 0)) {
                for (byte b : data) out.write(b);
            }
            Check.same(sink.toString(), text);
            Check.same(new Base64InputStream(new ByteArrayInputStream(text.getBytes()), 0).readAllBytes(), data);
        }
        for (String good : List.of("aGk", "aGk=", " a G\nk = ", "a*Gk")) {
            Check.same(new String(Base64.decode(good, 0)), "hi");
        }
        for (String bad : List.of("a", "aGk==", "aA=", "=", "aA==aA==", "aGVs=")) {
            Check.fails(IllegalArgumentException.class, "bad base-64", () -> Base64.decode(bad, 0));
        }
    }

    static void parts(String text, String expected) {
        Uri uri = Uri.parse(text);
        Check.prints(Arrays.asList(uri.getScheme(), uri.getUserInfo(), uri.getHost(), uri.getPort(), uri.getPath(),
                uri.getQuery(), uri.getFragment()), expected);
        Check.same(uri.toString(), text);
    }

    static void uriParsing() {
        parts("https://u%20:p@h.org:81/a%2Fb//c?x=1#f%21", "[https, u :p, h.org, 81, /a/b//c, x=1, f!]");
        parts("http://h?q#", "[http, null, h, -1, , q, ]");
        parts("http://[::1]:8/", "[http, null, [::1], 8, /, null, null]");
        parts("http://a@b@c:x/", "[http, a@b, c:x, -1, /, null, null]");
        parts("http://good\\@evil/", "[http, null, good, -1, \\@evil/, null, null]");
        parts("file:///tmp/x", "[file, null, , -1, /tmp/x, null, null]");
        parts("mailto:me@h.org#f", "[mailto, null, null, -1, null, null, f]");
        parts("//h/p#a?b", "[null, null, h, -1, /p, null, a?b]");
        parts("", "[null, null, null, -1, , null, null]");
        Uri uri = Uri.parse("s://h/a%2Fb//c/?a=1+2&b&a=%C3%A9&c%20=0");
        Check.same(uri.getPathSegments(), List.of("a/b", "c"));
        Check.same(uri.getQueryParameter("a"), "1 2");
        Check.same(uri.getQueryParameter("b"), "");
        Check.same(uri.getQueryParameter("z"), null);
        Check.same(uri.getQueryParameters("a"), List.of("1+2", "\u00e9"));
        Check.prints(uri.getQueryParameterNames(), "[a, b, c ]");
        Check.holds(!uri.getBooleanQueryParameter("c ", true));
        Check.fails(UnsupportedOperationException.class, "hierarchical", () -> Uri.parse("a:b").getQueryParameter("x"));
        Check.same(Uri.decode("%E2%82%AC+%ff%"), "\u20ac+\ufffd\ufffd");
    }

    static void uriBuilding() {
        Check.same(Uri.encode("a b/\u00e9~*\ud83d\ude00", "/"), "a%20b/%C3%A9~*%F0%9F%98%80");
        Check.prints(new Uri.Builder().scheme("s").authority("h:1").path("a b").appendPath("c/d")
                .appendQueryParameter("k", "a&b").appendQueryParameter("n", null).fragment("f g"),
                "s://h%3A1/a%20b/c%2Fd?k=a%26b&n=null#f%20g");
        Check.prints(Uri.fromFile(new File("/a b")), "file:///a%20b");
        Check.prints(Uri.fromParts("tel", "+1 2", null), "tel:%2B1%202");
        Check.prints(Uri.withAppendedPath(Uri.parse("s://h/a/?q"), "b"), "s://h/a/b?q");
        Check.same(Uri.parse("HTTP://H/?x").normalizeScheme().buildUpon().clearQuery().build(), Uri.parse("http://H/"));
    }

    static void text() {
        Check.same(TextUtils.split("a,,", ","), new String[] {"a", "", ""});
        Check.same(TextUtils.split("", ",").length, 0);
        Check.same(TextUtils.join("-", new Object[] {1, null}), "1-null");
        Check.holds(TextUtils.equals(new StringBuilder("a"), "a") && !TextUtils.equals(null, ""));
        Check.holds(TextUtils.isDigitsOnly("") && !TextUtils.isDigitsOnly("-1") && !TextUtils.isGraphic(" \n"));
        Check.same(TextUtils.htmlEncode("<&'\">"), "&lt;&amp;&#39;&quot;&gt;");
        Check.same(TextUtils.expandTemplate("^2^^^1^", "a", "b"), "b^a^");
        Check.same(TextUtils.replace("a b a", new String[] {"a", "b"}, new String[] {"b", "c"}), "b c a");
        Check.prints(Pair.create(1, null), "Pair{1 null}");
    }

    static void containers() {
        SparseArray<String> sparse = new SparseArray<>();
        TreeMap<Integer, String> model = new TreeMap<>();
        Random random = new Random(2);
        for (int i = 0; i < 1000; i++) {
            int key = random.nextInt(40) - 20;
            if (random.nextInt(3) == 0) {
                sparse.remove(key);
                model.remove(key);
            } else {
                sparse.put(key, "v" + i);
                model.put(key, "v" + i);
            }
            Check.prints(sparse, model.toString());
        }
        SparseIntArray numbers = new SparseIntArray();
        numbers.append(5, 500);
        SparseIntArray copy = numbers.clone();
        numbers.put(1, 100);
        Check.same(List.of(numbers.get(2), numbers.indexOfValue(500), numbers.indexOfKey(3), copy.size()),
                List.of(0, 1, -2, 1));
        Check.fails(ArrayIndexOutOfBoundsException.class, "2", () -> numbers.keyAt(2));

        ArrayMap<String, Integer> map = new ArrayMap<>();
        for (String key : new String[] {"b", "BB", "Aa", null, "a"}) map.put(key, map.size());
        Check.prints(map, "{null=3, a=4, b=0, BB=1, Aa=2}");
        map.keySet().removeIf("BB"::equals);
        Check.same(map.indexOfKey("Aa"), 3);
        Check.same(map, new HashMap<>(map));
        Check.prints(new ArraySet<>(List.of(3, -1, 3)), "{-1, 3}");
    }

    static void cache() {
        List<String> removed = new ArrayList<>();
        LruCache<String, String> cache = new LruCache<>(4) {
            @Override
            protected int sizeOf(String key, String value) {
                return value.length();
            }

            @Override
            protected String create(String key) {
                return key.equals("made") ? "m" : null;
            }

            @Override
            protected void entryRemoved(boolean evicted, String key, String old, String next) {
                removed.add(key + " " + evicted);
            }
        };
        cache.put("a", "11");
        cache.put("b", "22");
        cache.get("a");
        cache.get("made");
        cache.put("a", "1");
        Check.prints(cache.snapshot() + " " + removed, "{made=m, a=1} [b true, a false]");
        Check.prints(cache, "LruCache[maxSize=4,hits=1,misses=1,hitRate=50%]");
    }

    static void bundles() {
        Bundle bundle = new Bundle();
        bundle.putInt("n", 7);
        bundle.putString("s", null);
        bundle.putParcelable("u", Uri.parse("a:b"));
        bundle.putIntArray("v", new int[] {1});
        Bundle deep = bundle.deepCopy();
        bundle.getIntArray("v")[0] = 2;
        Check.same(deep.getIntArray("v"), new int[] {1});
        Check.same(bundle.getString("s", "default"), "default");
        Parcel out = Parcel.obtain(), in = Parcel.obtain();
        out.writeString("odd");
        out.writeBundle(bundle);
        in.unmarshall(out.marshall(), 0, out.dataSize());
        in.setDataPosition(0);
        Check.same(in.readString(), "odd");
        Bundle read = in.readBundle();
        Check.same(
                List.of(read.getInt("n"), read.get("u"), read.keySet()), List.of(7, Uri.parse("a:b"), bundle.keySet()));
    }

    static String copy(String json, boolean lenient) throws IOException {
        JsonReader in = new JsonReader(new StringReader(json));
        in.setLenient(lenient);
        StringWriter text = new StringWriter();
        try (JsonWriter out = new JsonWriter(text)) {
            for (JsonToken token; (token = in.peek()) != JsonToken.END_DOCUMENT;) {
                switch (token) {
                    case BEGIN_ARRAY -> { in.beginArray(); out.beginArray(); }
                    case END_ARRAY -> { in.endArray(); out.endArray(); }
                    case BEGIN_OBJECT -> { in.beginObject(); out.beginObject(); }
                    case END_OBJECT -> { in.endObject(); out.endObject(); }
                    case NULL -> { in.skipValue(); out.nullValue(); }
                    case NAME -> out.name(in.nextName());
                    case NUMBER -> out.value(in.nextLong());
                    case BOOLEAN -> out.value(in.nextBoolean());
                    default -> out.value(in.nextString());
                }
            }
        }
        return text.toString();
    }

    static void json() throws Exception {
        Check.same(copy(" {\"a\\u0041\" : [-1.0e2, true, null, {}, \"\\n\"]}", false), "{\"aA\":[-100,true,null,{},\"\\n\"]}");
        Check.same(copy("{a => [x,,]; /* * */ 'b': 01} # end", true), "{\"a\":[\"x\",null,null],\"b\":\"01\"}");
        for (String bad : List.of("[1,]", "{a:1}", "[01]", "[1", "[] []", "[\"a")) {
            Check.fails(IOException.class, "", () -> copy(bad, false));
        }
        // Android's org.json keeps the order of keys, and coerces values.
        JSONObject object = new JSONObject("{z: '1', a: 2.0, u: 'a/b'}");
        Check.prints(object + " " + object.getInt("z"), "{\"z\":\"1\",\"a\":2,\"u\":\"a\\/b\"} 1");
    }

    static void xml() throws Exception {
        StringWriter text = new StringWriter();
        XmlSerializer out = Xml.newSerializer();
        out.setOutput(text);
        out.startTag("urn:n", "a")
                .attribute(null, "k", "<\u00e9\ud83d\ude00")
                .text("x&\ud83d\ude00")
                .endTag("urn:n", "a")
                .endDocument();
        XmlPullParser in = Xml.newPullParser();
        in.setInput(new StringReader(text.toString()));
        in.nextTag();
        Check.same(List.of(in.getNamespace(), in.getAttributeValue(0), in.nextText()),
                List.of("urn:n", "<\u00e9\ud83d\ude00", "x&\ud83d\ude00"));
        in = XmlPullParserFactory.newInstance().newPullParser();
        in.setInput(
                new ByteArrayInputStream("<p:a>&#x1F600;<![CDATA[&#128512;]]]>&#65;&#128512;</p:a>".getBytes()), null);
        in.nextTag();
        Check.same(List.of(in.getName(), in.nextText()), List.of("p:a", "\ud83d\ude00&#128512;]A\ud83d\ude00"));
    }
}
