package android.os;

import android.util.SparseArray;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;

@SuppressWarnings("unchecked")
public final class Bundle extends BaseBundle implements Cloneable, Parcelable {
  public static final Bundle EMPTY = new Bundle();
  public static final Creator<Bundle> CREATOR = new Creator<>() {
    @Override public Bundle createFromParcel(Parcel in) { return in.readBundle(); }
    @Override public Bundle[] newArray(int size) { return new Bundle[size]; }
  };

  private ClassLoader classLoader;

  public Bundle() {}
  public Bundle(int capacity) {}
  public Bundle(ClassLoader loader) { classLoader = loader; }

  public Bundle(Bundle other) {
    this(other.classLoader);
    putAll(other);
  }

  public ClassLoader getClassLoader() { return classLoader != null ? classLoader : ClassLoader.getSystemClassLoader(); }
  public void setClassLoader(ClassLoader loader) { classLoader = loader; }
  public void putAll(Bundle other) { map.putAll(other.map); }
  public boolean hasFileDescriptors() { return false; }
  public Bundle deepCopy() { return (Bundle) deepCopyOf(this); }

  public void putByte(String key, byte value) { map.put(key, value); }
  public byte getByte(String key) { return getByte(key, (byte) 0); }
  public Byte getByte(String key, byte otherwise) { return typed(key, Byte.class, otherwise); }

  public void putChar(String key, char value) { map.put(key, value); }
  public char getChar(String key) { return getChar(key, (char) 0); }
  public char getChar(String key, char otherwise) { return typed(key, Character.class, otherwise); }

  public void putShort(String key, short value) { map.put(key, value); }
  public short getShort(String key) { return getShort(key, (short) 0); }
  public short getShort(String key, short otherwise) { return typed(key, Short.class, otherwise); }

  public void putFloat(String key, float value) { map.put(key, value); }
  public float getFloat(String key) { return getFloat(key, 0); }
  public float getFloat(String key, float otherwise) { return typed(key, Float.class, otherwise); }

  public void putCharSequence(String key, CharSequence value) { map.put(key, value); }
  public CharSequence getCharSequence(String key) { return typed(key, CharSequence.class, null); }

  public CharSequence getCharSequence(String key, CharSequence otherwise) {
    return typed(key, CharSequence.class, otherwise);
  }

  public void putBundle(String key, Bundle value) { map.put(key, value); }
  public Bundle getBundle(String key) { return typed(key, Bundle.class, null); }

  public void putSerializable(String key, Serializable value) { map.put(key, value); }
  public Serializable getSerializable(String key) { return typed(key, Serializable.class, null); }

  public void putByteArray(String key, byte[] value) { map.put(key, value); }
  public byte[] getByteArray(String key) { return typed(key, byte[].class, null); }

  public void putCharArray(String key, char[] value) { map.put(key, value); }
  public char[] getCharArray(String key) { return typed(key, char[].class, null); }

  public void putShortArray(String key, short[] value) { map.put(key, value); }
  public short[] getShortArray(String key) { return typed(key, short[].class, null); }

  public void putFloatArray(String key, float[] value) { map.put(key, value); }
  public float[] getFloatArray(String key) { return typed(key, float[].class, null); }

  public void putCharSequenceArray(String key, CharSequence[] value) { map.put(key, value); }
  public CharSequence[] getCharSequenceArray(String key) { return typed(key, CharSequence[].class, null); }

  public void putParcelableArray(String key, Parcelable[] value) { map.put(key, value); }
  public Parcelable[] getParcelableArray(String key) { return typed(key, Parcelable[].class, null); }

  public void putIntegerArrayList(String key, ArrayList<Integer> value) { map.put(key, value); }
  public ArrayList<Integer> getIntegerArrayList(String key) { return typed(key, ArrayList.class, null); }

  public void putStringArrayList(String key, ArrayList<String> value) { map.put(key, value); }
  public ArrayList<String> getStringArrayList(String key) { return typed(key, ArrayList.class, null); }

  public void putCharSequenceArrayList(String key, ArrayList<CharSequence> value) { map.put(key, value); }
  public ArrayList<CharSequence> getCharSequenceArrayList(String key) { return typed(key, ArrayList.class, null); }

  public void putParcelable(String key, Parcelable value) { map.put(key, value); }
  public <T extends Parcelable> T getParcelable(String key) { return (T) typed(key, Parcelable.class, null); }
  public <T> T getParcelable(String key, Class<T> type) { return typed(key, type, null); }
  public <T extends Serializable> T getSerializable(String key, Class<T> type) { return typed(key, type, null); }

  public void putParcelableArrayList(String key, ArrayList<? extends Parcelable> value) { map.put(key, value); }
  public void putSparseParcelableArray(String key, SparseArray<? extends Parcelable> value) { map.put(key, value); }

  public <T extends Parcelable> ArrayList<T> getParcelableArrayList(String key) {
    return typed(key, ArrayList.class, null);
  }

  public <T extends Parcelable> SparseArray<T> getSparseParcelableArray(String key) {
    return typed(key, SparseArray.class, null);
  }

  @Override public Object clone() { return new Bundle(this); }
  @Override public int describeContents() { return 0; }
  @Override public void writeToParcel(Parcel out, int flags) { out.writeBundle(this); }
  @Override public String toString() { return "Bundle[" + map + "]"; }

  /** Copies bundles, lists and arrays. Any other object is shared. */
  static Object deepCopyOf(Object value) {
    if (value instanceof Bundle bundle) {
      Bundle copy = new Bundle(bundle);
      copy.map.replaceAll((key, member) -> deepCopyOf(member));
      return copy;
    }
    if (value instanceof ArrayList<?> list) {
      ArrayList<Object> copy = new ArrayList<>(list);
      copy.replaceAll(Bundle::deepCopyOf);
      return copy;
    }
    if (value == null || !value.getClass().isArray()) return value;
    Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
    System.arraycopy(value, 0, copy, 0, Array.getLength(value));
    return copy;
  }
}
