package android.os;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Holds data within one program: there are no binders or descriptors. Reading past the end gives zeros. */
public final class Parcel {
  private enum Kind { NULL, BUNDLE, PARCELABLE, LIST, SERIALIZABLE }

  private ByteBuffer data = ByteBuffer.allocate(0);

  private Parcel() {}

  public static Parcel obtain() { return new Parcel(); }

  public void recycle() { data = ByteBuffer.allocate(0); }
  public int dataSize() { return data.limit(); }
  public int dataAvail() { return data.remaining(); }
  public int dataPosition() { return data.position(); }
  public void setDataPosition(int position) { data.position(Math.min(position, data.limit())); }
  public byte[] marshall() { return Arrays.copyOf(data.array(), data.limit()); }

  public void unmarshall(byte[] bytes, int offset, int length) {
    recycle();
    room(length).put(bytes, offset, length);
  }

  public void writeInt(int value) { room(Integer.BYTES).putInt(value); }
  public void writeLong(long value) { room(Long.BYTES).putLong(value); }
  public void writeFloat(float value) { writeInt(Float.floatToRawIntBits(value)); }
  public void writeDouble(double value) { writeLong(Double.doubleToRawLongBits(value)); }
  public void writeByte(byte value) { writeInt(value); }
  public void writeBoolean(boolean value) { writeInt(value ? 1 : 0); }
  public int readInt() { return data.remaining() >= Integer.BYTES ? data.getInt() : 0; }
  public long readLong() { return data.remaining() >= Long.BYTES ? data.getLong() : 0; }
  public float readFloat() { return Float.intBitsToFloat(readInt()); }
  public double readDouble() { return Double.longBitsToDouble(readLong()); }
  public byte readByte() { return (byte) readInt(); }
  public boolean readBoolean() { return readInt() != 0; }

  public void writeString(String text) {
    writeInt(text != null ? text.length() : -1);
    if (text != null) writeBlock(2 * (text.length() + 1)).asCharBuffer().put(text).put('\0');
  }

  public String readString() {
    int length = readInt();
    ByteBuffer block = length >= 0 ? readBlock(2L * length + 2) : null;
    return block != null ? block.asCharBuffer().limit(length).toString() : null;
  }

  public void writeByteArray(byte[] bytes) {
    writeInt(bytes != null ? bytes.length : -1);
    if (bytes != null) writeBlock(bytes.length).put(bytes);
  }

  public byte[] createByteArray() {
    ByteBuffer block = readBlock(readInt());
    if (block == null) return null;
    byte[] bytes = new byte[block.remaining()];
    block.get(bytes);
    return bytes;
  }

  public void writeIntArray(int[] values) {
    writeEach(values != null ? Arrays.stream(values).boxed().toList() : null, this::writeInt);
  }

  public int[] createIntArray() {
    List<Integer> values = readEach(this::readInt);
    return values != null ? values.stream().mapToInt(Integer::intValue).toArray() : null;
  }

  public void writeStringList(List<String> values) { writeEach(values, this::writeString); }
  public ArrayList<String> createStringArrayList() { return readEach(this::readString); }
  public void writeStringArray(String[] values) { writeStringList(values != null ? Arrays.asList(values) : null); }

  public String[] createStringArray() {
    List<String> values = createStringArrayList();
    return values != null ? values.toArray(new String[0]) : null;
  }

  public <T extends Parcelable> void writeTypedObject(T value, int flags) {
    writeBoolean(value != null);
    if (value != null) value.writeToParcel(this, flags);
  }

  public <T> T readTypedObject(Parcelable.Creator<T> creator) {
    return readBoolean() ? creator.createFromParcel(this) : null;
  }

  public <T extends Parcelable> void writeTypedList(List<T> values) {
    writeEach(values, value -> writeTypedObject(value, 0));
  }

  public <T> ArrayList<T> createTypedArrayList(Parcelable.Creator<T> creator) {
    return readEach(() -> readTypedObject(creator));
  }

  public void writeParcelable(Parcelable value, int flags) {
    writeString(value != null ? value.getClass().getName() : null);
    if (value != null) value.writeToParcel(this, flags);
  }

  @SuppressWarnings("unchecked")
  public <T extends Parcelable> T readParcelable(ClassLoader loader) {
    String name = readString();
    if (name == null) return null;
    try {
      Class<?> type = Class.forName(name, false, loader != null ? loader : ClassLoader.getSystemClassLoader());
      Field creator = type.asSubclass(Parcelable.class).getField("CREATOR");
      creator.setAccessible(true);
      return ((Parcelable.Creator<T>) creator.get(null)).createFromParcel(this);
    } catch (ReflectiveOperationException failure) {
      throw new BadParcelableException(failure);
    }
  }

  public void writeBundle(Bundle bundle) {
    writeEach(bundle != null ? new ArrayList<>(bundle.keySet()) : null, key -> {
      writeString(key);
      writeValue(bundle.get(key));
    });
  }

  public Bundle readBundle() { return readBundle(null); }

  public Bundle readBundle(ClassLoader loader) {
    Bundle bundle = new Bundle(loader);
    return readEach(() -> bundle.map.put(readString(), readValue(loader))) != null ? bundle : null;
  }

  public void writeSerializable(Serializable value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException failure) {
      throw new BadParcelableException(failure);
    }
    writeByteArray(bytes.toByteArray());
  }

  public Serializable readSerializable() {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(createByteArray()))) {
      return (Serializable) in.readObject();
    } catch (IOException | ClassNotFoundException failure) {
      throw new BadParcelableException(failure);
    }
  }

  public void writeValue(Object value) {
    Kind kind = value == null ? Kind.NULL : value instanceof Bundle ? Kind.BUNDLE
        : value instanceof Parcelable ? Kind.PARCELABLE : value instanceof List ? Kind.LIST : Kind.SERIALIZABLE;
    if (kind == Kind.SERIALIZABLE && !(value instanceof Serializable)) {
      throw new IllegalArgumentException("Parcel: unknown type for value " + value);
    }
    writeInt(kind.ordinal());
    switch (kind) {
      case NULL -> {}
      case BUNDLE -> writeBundle((Bundle) value);
      case PARCELABLE -> writeParcelable((Parcelable) value, 0);
      case LIST -> writeEach((List<?>) value, this::writeValue);
      case SERIALIZABLE -> writeSerializable((Serializable) value);
    }
  }

  public Object readValue(ClassLoader loader) {
    return switch (Kind.values()[readInt()]) {
      case NULL -> null;
      case BUNDLE -> readBundle(loader);
      case PARCELABLE -> readParcelable(loader);
      case LIST -> readEach(() -> readValue(loader));
      case SERIALIZABLE -> readSerializable();
    };
  }

  private <T> void writeEach(List<T> values, Consumer<T> writer) {
    writeInt(values != null ? values.size() : -1);
    if (values != null) values.forEach(writer);
  }

  private <T> ArrayList<T> readEach(Supplier<T> reader) {
    int count = readInt();
    if (count < 0 || count > data.remaining()) return null;
    ArrayList<T> values = new ArrayList<>();
    while (values.size() < count) values.add(reader.get());
    return values;
  }

  private ByteBuffer writeBlock(int size) {
    room(padded(size));
    return readBlock(size);
  }

  /** Null if the parcel does not hold that much. */
  private ByteBuffer readBlock(long size) {
    if (size < 0 || size > data.remaining()) return null;
    ByteBuffer block = data.slice(data.position(), (int) size).order(ByteOrder.LITTLE_ENDIAN);
    setDataPosition(data.position() + padded((int) size));
    return block;
  }

  private static int padded(int size) { return (size + 3) & ~3; }

  private ByteBuffer room(int size) {
    int position = data.position();
    int limit = Math.max(data.limit(), position + size);
    if (limit > data.capacity()) data = ByteBuffer.wrap(Arrays.copyOf(data.array(), 2 * limit));
    return data.order(ByteOrder.LITTLE_ENDIAN).limit(limit).position(position);
  }
}
