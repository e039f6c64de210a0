package android.util;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;

/** As on Android, entries are in the order of their keys' hash codes, and then of their arrival. */
public final class ArrayMap<K, V> extends AbstractMap<K, V> {
  private final SortedTable table = new SortedTable();

  public ArrayMap() {}

  public ArrayMap(int capacity) {}

  public ArrayMap(ArrayMap<K, V> map) {
    if (map != null) putAll(map);
  }

  public int indexOfKey(Object key) {
    int hash = Objects.hashCode(key);
    int index = table.indexOf(hash);
    if (index < 0) return index;
    for (; index < size() && table.keyAt(index) == hash; index++) {
      if (Objects.equals(key, keyAt(index))) return index;
    }
    return ~index;
  }

  public int indexOfValue(Object value) {
    for (int i = 0; i < size(); i++) {
      if (Objects.equals(value, valueAt(i))) return i;
    }
    return -1;
  }

  public K keyAt(int index) { return entryAt(index).getKey(); }
  public V valueAt(int index) { return entryAt(index).getValue(); }
  public V setValueAt(int index, V value) { return entryAt(index).setValue(value); }

  public V removeAt(int index) {
    V value = valueAt(index);
    table.removeAt(index);
    return value;
  }

  /** The table grows by need. */
  public void ensureCapacity(int minimumCapacity) {}
  public void putAll(ArrayMap<? extends K, ? extends V> map) { super.putAll(map); }
  public boolean containsAll(Collection<?> keys) { return keySet().containsAll(keys); }
  public boolean retainAll(Collection<?> keys) { return keySet().retainAll(keys); }

  public boolean removeAll(Collection<?> keys) {
    int before = size();
    for (Object key : keys.toArray()) remove(key);
    return size() != before;
  }

  @Override public int size() { return table.size(); }
  @Override public void clear() { table.clear(); }
  @Override public boolean containsKey(Object key) { return indexOfKey(key) >= 0; }

  @Override
  public V get(Object key) {
    int index = indexOfKey(key);
    return index >= 0 ? valueAt(index) : null;
  }

  @Override
  public V put(K key, V value) {
    int index = indexOfKey(key);
    if (index >= 0) return setValueAt(index, value);
    table.insert(~index, Objects.hashCode(key), new SimpleEntry<>(key, value));
    return null;
  }

  @Override
  public V remove(Object key) {
    int index = indexOfKey(key);
    return index >= 0 ? removeAt(index) : null;
  }

  @Override
  public Set<Map.Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override public int size() { return table.size(); }
      @Override public Iterator<Map.Entry<K, V>> iterator() { return new Entries(); }
    };
  }

  @SuppressWarnings("unchecked")
  private Map.Entry<K, V> entryAt(int index) { return (Map.Entry<K, V>) table.valueAt(index); }

  private final class Entries implements Iterator<Map.Entry<K, V>> {
    private int next;
    private boolean canRemove;

    @Override public boolean hasNext() { return next < size(); }

    @Override
    public Map.Entry<K, V> next() {
      if (!hasNext()) throw new NoSuchElementException();
      canRemove = true;
      return entryAt(next++);
    }

    @Override
    public void remove() {
      if (!canRemove) throw new IllegalStateException();
      canRemove = false;
      table.removeAt(--next);
    }
  }
}
