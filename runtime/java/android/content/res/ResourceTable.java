package android.content.res;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** An APK's resources.arsc, with one entry chosen for each id: the locale's, else the default, else any. */
final class ResourceTable {
  record Value(int type, int data) {
    static final int REFERENCE = 0x01, STRING = 0x03, FIRST_INT = 0x10, LAST_INT = 0x1f;
  }

  /** Only a bag, such as an array, has other than one value. */
  record Entry(String packageName, String type, String name, boolean isBag, List<Value> values, int rank) {
    String fullName() { return packageName + ":" + type + "/" + name; }
  }

  private static final int SPARSE_TYPE = 1, SHORT_OFFSETS = 2;
  private static final int BAG_ENTRY = 1, COMPACT_ENTRY = 8;
  private static final int CONFIGURATION = 20, LANGUAGE = CONFIGURATION + 8, REGION = LANGUAGE + 2;

  private final Chunk strings;
  private final Map<Integer, Entry> entries = new TreeMap<>();
  private final Map<String, Integer> ids = new HashMap<>();

  ResourceTable(byte[] bytes, Locale locale) {
    Chunk table = Chunk.of(bytes);
    strings = table.children(Chunk.STRING_POOL).get(0);
    for (Chunk group : table.children(Chunk.PACKAGE)) {
      String packageName = UTF_16LE.decode(group.data().slice(12, 256)).toString().split("\0", 2)[0];
      for (Chunk type : group.children(Chunk.TYPE)) readType(group, packageName, type, rank(type, locale));
    }
    entries.forEach((id, entry) -> {
      ids.put(entry.fullName(), id);
      ids.putIfAbsent(entry.type + "/" + entry.name, id);
    });
  }

  Entry entry(int id) { return entries.get(id); }
  String string(int index) { return strings.string(index); }

  /** The name is type/entry, with or without its package. Zero if there is none. */
  int idOf(String name) { return ids.getOrDefault(name, 0); }

  private static int rank(Chunk type, Locale locale) {
    for (int at = CONFIGURATION + 4; at < CONFIGURATION + type.i32(CONFIGURATION); at++) {
      if (type.u8(at) != 0 && (at < LANGUAGE || at >= REGION + 2)) return 0;
    }
    if (type.u16(LANGUAGE) == 0) return 1;
    if (!letters(type, LANGUAGE).equals(locale.getLanguage())) return 0;
    return type.u16(REGION) == 0 ? 2 : letters(type, REGION).equals(locale.getCountry()) ? 3 : 0;
  }

  private static String letters(Chunk type, int at) { return "" + (char) type.u8(at) + (char) type.u8(at + 1); }

  private void readType(Chunk group, String packageName, Chunk type, int rank) {
    String typeName = group.childAt(group.i32(268)).string(type.u8(8) - 1);
    Chunk keys = group.childAt(group.i32(276));
    boolean isSparse = (type.u8(9) & SPARSE_TYPE) != 0;
    for (int i = 0; i < type.i32(12); i++) {
      int offset = offsetOf(type, i);
      int id = group.i32(8) << 24 | type.u8(8) << 16 | (isSparse ? type.u16(type.headerSize() + 4 * i) : i);
      if (offset < 0 || (entries.containsKey(id) && entries.get(id).rank >= rank)) continue;
      int at = type.i32(16) + offset;
      int flags = type.u16(at + 2);
      boolean isCompact = (flags & COMPACT_ENTRY) != 0;
      boolean isBag = !isCompact && (flags & BAG_ENTRY) != 0;
      List<Value> values = new ArrayList<>();
      if (isBag) {
        for (int n = 0; n < type.i32(at + 12); n++) values.add(valueAt(type, at + type.u16(at) + 12 * n + 4));
      } else {
        values.add(isCompact ? new Value(flags >> 8, type.i32(at + 4)) : valueAt(type, at + type.u16(at)));
      }
      String name = keys.string(isCompact ? type.u16(at) : type.i32(at + 4));
      entries.put(id, new Entry(packageName, typeName, name, isBag, values, rank));
    }
  }

  /** Negative if this configuration has no such entry. */
  private static int offsetOf(Chunk type, int index) {
    if ((type.u8(9) & SPARSE_TYPE) != 0) return 4 * type.u16(type.headerSize() + 4 * index + 2);
    if ((type.u8(9) & SHORT_OFFSETS) == 0) return type.i32(type.headerSize() + 4 * index);
    int quarter = type.u16(type.headerSize() + 2 * index);
    return quarter == 0xffff ? -1 : 4 * quarter;
  }

  private static Value valueAt(Chunk type, int at) { return new Value(type.u8(at + 3), type.i32(at + 4)); }
}
