package android.util;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** {@link #create} and {@link #entryRemoved} run without the lock. */
public class LruCache<K, V> {
  private final LinkedHashMap<K, V> map = new LinkedHashMap<>(0, 0.75f, true);
  private int size;
  private int maxSize;
  private int puts, creations, evictions, hits, misses;

  public LruCache(int maxSize) { this.maxSize = positive(maxSize); }

  public void resize(int newMaxSize) {
    synchronized (this) {
      maxSize = positive(newMaxSize);
    }
    trimToSize(newMaxSize);
  }

  public final V get(K key) {
    if (key == null) throw new NullPointerException("key == null");
    synchronized (this) {
      V value = map.get(key);
      if (value != null) {
        hits++;
        return value;
      }
      misses++;
    }
    V created = create(key);
    if (created == null) return null;
    V winner;
    synchronized (this) {
      creations++;
      winner = map.putIfAbsent(key, created);
      if (winner == null) size += checkedSizeOf(key, created);
    }
    if (winner != null) {
      entryRemoved(false, key, created, winner);
      return winner;
    }
    trimToSize(maxSize());
    return created;
  }

  public final V put(K key, V value) {
    if (key == null || value == null) throw new NullPointerException("key == null || value == null");
    V previous;
    synchronized (this) {
      puts++;
      size += checkedSizeOf(key, value);
      previous = map.put(key, value);
      if (previous != null) size -= checkedSizeOf(key, previous);
    }
    if (previous != null) entryRemoved(false, key, previous, value);
    trimToSize(maxSize());
    return previous;
  }

  public final V remove(K key) {
    if (key == null) throw new NullPointerException("key == null");
    V previous;
    synchronized (this) {
      previous = map.remove(key);
      if (previous != null) size -= checkedSizeOf(key, previous);
    }
    if (previous != null) entryRemoved(false, key, previous, null);
    return previous;
  }

  public void trimToSize(int limit) {
    for (Map.Entry<K, V> evicted; (evicted = evictOne(limit)) != null;) {
      entryRemoved(true, evicted.getKey(), evicted.getValue(), null);
    }
  }

  private synchronized Map.Entry<K, V> evictOne(int limit) {
    if (size < 0 || (map.isEmpty() && size != 0)) {
      throw new IllegalStateException(getClass().getName() + ".sizeOf() is reporting inconsistent results!");
    }
    if (size <= limit || map.isEmpty()) return null;
    Iterator<Map.Entry<K, V>> entries = map.entrySet().iterator();
    Map.Entry<K, V> eldest = entries.next();
    entries.remove();
    size -= checkedSizeOf(eldest.getKey(), eldest.getValue());
    evictions++;
    return eldest;
  }

  protected void entryRemoved(boolean evicted, K key, V oldValue, V newValue) {}
  protected V create(K key) { return null; }
  protected int sizeOf(K key, V value) { return 1; }

  public final void evictAll() { trimToSize(-1); }
  public final synchronized int size() { return size; }
  public final synchronized int maxSize() { return maxSize; }
  public final synchronized int hitCount() { return hits; }
  public final synchronized int missCount() { return misses; }
  public final synchronized int createCount() { return creations; }
  public final synchronized int putCount() { return puts; }
  public final synchronized int evictionCount() { return evictions; }
  public final synchronized Map<K, V> snapshot() { return new LinkedHashMap<>(map); }

  @Override
  public final synchronized String toString() {
    long rate = hits == 0 ? 0 : 100L * hits / ((long) hits + misses);
    return "LruCache[maxSize=" + maxSize + ",hits=" + hits + ",misses=" + misses + ",hitRate=" + rate + "%]";
  }

  private int checkedSizeOf(K key, V value) {
    int result = sizeOf(key, value);
    if (result < 0) throw new IllegalStateException("Negative size: " + key + "=" + value);
    return result;
  }

  private static int positive(int maxSize) {
    if (maxSize <= 0) throw new IllegalArgumentException("maxSize <= 0");
    return maxSize;
  }
}
