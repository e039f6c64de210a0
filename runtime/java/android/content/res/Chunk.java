package android.content.res;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A piece of resources.arsc or of compiled XML. Malformed data throws IndexOutOfBoundsException. */
record Chunk(ByteBuffer data) {
  static final int STRING_POOL = 0x001, START_ELEMENT = 0x102, PACKAGE = 0x200, TYPE = 0x201;

  private static final int SMALLEST = 8;
  private static final int UTF8_POOL = 0x100;

  static Chunk of(byte[] bytes) { return new Chunk(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN)); }

  int u8(int offset) { return data.get(offset) & 0xff; }
  int u16(int offset) { return data.getChar(offset); }
  int i32(int offset) { return data.getInt(offset); }
  int headerSize() { return u16(2); }

  Chunk childAt(int offset) {
    return new Chunk(data.slice(offset, Math.max(i32(offset + 4), SMALLEST)).order(ByteOrder.LITTLE_ENDIAN));
  }

  List<Chunk> children(int type) {
    List<Chunk> children = new ArrayList<>();
    for (int offset = headerSize(); offset + SMALLEST <= data.limit();) {
      Chunk child = childAt(offset);
      if (child.u16(0) == type) children.add(child);
      offset += child.data.limit();
    }
    return children;
  }

  /** Of a string pool. Each length takes one unit, or two if the first has its top bit set. */
  String string(int index) {
    int at = i32(20) + i32(headerSize() + 4 * Objects.checkIndex(index, i32(8)));
    if ((i32(16) & UTF8_POOL) == 0) {
      boolean isLong = u16(at) >= 0x8000;
      int units = isLong ? (u16(at) & 0x7fff) << 16 | u16(at + 2) : u16(at);
      return UTF_16LE.decode(data.slice(at + (isLong ? 4 : 2), 2 * units)).toString();
    }
    at += u8(at) >= 0x80 ? 2 : 1;
    boolean isLong = u8(at) >= 0x80;
    return UTF_8.decode(data.slice(at + (isLong ? 2 : 1), isLong ? (u8(at) & 0x7f) << 8 | u8(at + 1) : u8(at)))
        .toString();
  }

  /** Of compiled XML: the text of an attribute of its first element, or null. */
  String rootAttribute(String name) {
    Chunk strings = children(STRING_POOL).get(0);
    Chunk root = children(START_ELEMENT).get(0);
    int body = root.headerSize();
    for (int i = 0; i < root.u16(body + 12); i++) {
      int attribute = body + root.u16(body + 8) + i * root.u16(body + 10);
      if (strings.string(root.i32(attribute + 4)).equals(name)) return strings.string(root.i32(attribute + 16));
    }
    return null;
  }
}
