package android.util;

import java.util.Arrays;
import java.util.Objects;

/**
 * Rows in the order of a numeric key, behind all the sparse arrays, maps and sets. Keys may repeat. The free room is a
 * gap where the last change was, so that a sweep of removals or insertions takes linear time.
 */
final class SortedTable {
  private long[] keys = {};
  private Object[] values = {};
  private int gapStart;
  private int gapLength;

  SortedTable copy() {
    SortedTable copy = new SortedTable();
    copy.keys = keys.clone();
    copy.values = values.clone();
    copy.gapStart = gapStart;
    copy.gapLength = gapLength;
    return copy;
  }

  int size() { return keys.length - gapLength; }
  long keyAt(int index) { return keys[slotOf(index)]; }
  Object valueAt(int index) { return values[slotOf(index)]; }
  void setValueAt(int index, Object value) { values[slotOf(index)] = value; }

  /** The first row with the key, or the complement of where it would go. */
  int indexOf(long key) {
    int low = 0;
    for (int high = size(); low < high;) {
      int middle = (low + high) >>> 1;
      if (keys[middle < gapStart ? middle : middle + gapLength] < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < size() && keyAt(low) == key ? low : ~low;
  }

  int indexOfValue(Object value, boolean byIdentity) {
    for (int i = 0; i < size(); i++) {
      if (valueAt(i) == value || (!byIdentity && value != null && value.equals(valueAt(i)))) return i;
    }
    return -1;
  }

  Object get(long key, Object otherwise) {
    int index = indexOf(key);
    return index >= 0 ? valueAt(index) : otherwise;
  }

  void put(long key, Object value) {
    int index = indexOf(key);
    if (index >= 0) {
      setValueAt(index, value);
    } else {
      insert(~index, key, value);
    }
  }

  void insert(int index, long key, Object value) {
    if (gapLength == 0) {
      gapStart = keys.length;
      gapLength = Math.max(keys.length / 2, 4);
      keys = Arrays.copyOf(keys, gapStart + gapLength);
      values = Arrays.copyOf(values, gapStart + gapLength);
    }
    moveGap(index);
    keys[index] = key;
    values[index] = value;
    gapStart++;
    gapLength--;
  }

  void remove(long key) {
    int index = indexOf(key);
    if (index >= 0) removeAt(index);
  }

  Object removeAt(int index) {
    Object value = valueAt(index);
    moveGap(index);
    values[index + gapLength++] = null;
    return value;
  }

  void clear() {
    Arrays.fill(values, null);
    gapStart = 0;
    gapLength = keys.length;
  }

  boolean hasSameRows(SortedTable other) {
    int same = 0;
    while (same < Math.min(size(), other.size()) && keyAt(same) == other.keyAt(same)
        && Objects.equals(valueAt(same), other.valueAt(same))) {
      same++;
    }
    return same == size() && same == other.size();
  }

  int hashOfRows() {
    int hash = 0;
    for (int i = 0; i < size(); i++) hash = 31 * (31 * hash + (int) keyAt(i)) + Objects.hashCode(valueAt(i));
    return hash;
  }

  /** As a sparse array prints. */
  String describe(Object owner) {
    StringBuilder text = new StringBuilder("{");
    for (int i = 0; i < size(); i++) {
      text.append(i == 0 ? "" : ", ").append(keyAt(i)).append('=');
      text.append(valueAt(i) == owner ? "(this Map)" : valueAt(i));
    }
    return text.append('}').toString();
  }

  private int slotOf(int index) {
    if (index < 0 || index >= size()) throw new ArrayIndexOutOfBoundsException(index);
    return index < gapStart ? index : index + gapLength;
  }

  private void moveGap(int index) {
    int count = Math.abs(index - gapStart);
    int from = index < gapStart ? index : gapStart + gapLength;
    int to = index < gapStart ? index + gapLength : gapStart;
    System.arraycopy(keys, from, keys, to, count);
    System.arraycopy(values, from, values, to, count);
    // Only the slots that have just been vacated still hold a reference.
    int vacated = Math.min(count, gapLength);
    int start = index < gapStart ? index : index + gapLength - vacated;
    Arrays.fill(values, start, start + vacated, null);
    gapStart = index;
  }
}
