package android.os;

import android.util.ArrayMap;
import android.util.Log;
import java.util.Set;

public class BaseBundle {
  final ArrayMap<String, Object> map = new ArrayMap<>();

  BaseBundle() {}

  public int size() { return map.size(); }
  public boolean isEmpty() { return map.isEmpty(); }
  public void clear() { map.clear(); }
  public boolean containsKey(String key) { return map.containsKey(key); }
  public Object get(String key) { return map.get(key); }
  public void remove(String key) { map.remove(key); }
  public Set<String> keySet() { return map.keySet(); }

  public void putBoolean(String key, boolean value) { map.put(key, value); }
  public boolean getBoolean(String key) { return getBoolean(key, false); }
  public boolean getBoolean(String key, boolean otherwise) { return typed(key, Boolean.class, otherwise); }

  public void putInt(String key, int value) { map.put(key, value); }
  public int getInt(String key) { return getInt(key, 0); }
  public int getInt(String key, int otherwise) { return typed(key, Integer.class, otherwise); }

  public void putLong(String key, long value) { map.put(key, value); }
  public long getLong(String key) { return getLong(key, 0); }
  public long getLong(String key, long otherwise) { return typed(key, Long.class, otherwise); }

  public void putDouble(String key, double value) { map.put(key, value); }
  public double getDouble(String key) { return getDouble(key, 0); }
  public double getDouble(String key, double otherwise) { return typed(key, Double.class, otherwise); }

  public void putString(String key, String value) { map.put(key, value); }
  public String getString(String key) { return typed(key, String.class, null); }
  public String getString(String key, String otherwise) { return typed(key, String.class, otherwise); }

  public void putBooleanArray(String key, boolean[] value) { map.put(key, value); }
  public boolean[] getBooleanArray(String key) { return typed(key, boolean[].class, null); }

  public void putIntArray(String key, int[] value) { map.put(key, value); }
  public int[] getIntArray(String key) { return typed(key, int[].class, null); }

  public void putLongArray(String key, long[] value) { map.put(key, value); }
  public long[] getLongArray(String key) { return typed(key, long[].class, null); }

  public void putDoubleArray(String key, double[] value) { map.put(key, value); }
  public double[] getDoubleArray(String key) { return typed(key, double[].class, null); }

  public void putStringArray(String key, String[] value) { map.put(key, value); }
  public String[] getStringArray(String key) { return typed(key, String[].class, null); }

  /** A value of another type counts as absent, with a warning. */
  <T> T typed(String key, Class<T> type, T otherwise) {
    Object value = map.get(key);
    if (type.isInstance(value)) return type.cast(value);
    if (value != null) {
      Log.w("Bundle", "Key " + key + " expected " + type.getSimpleName() + " but value was a "
          + value.getClass().getName() + ".  The default value " + otherwise + " was returned.");
    }
    return otherwise;
  }
}
