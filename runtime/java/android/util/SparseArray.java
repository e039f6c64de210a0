package android.util;

@SuppressWarnings("unchecked")
public class SparseArray<E> implements Cloneable {
  private SortedTable table = new SortedTable();

  public SparseArray() {}
  public SparseArray(int initialCapacity) {}

  public int size() { return table.size(); }
  public E get(int key) { return get(key, null); }
  public E get(int key, E otherwise) { return (E) table.get(key, otherwise); }
  public void put(int key, E value) { table.put(key, value); }
  public void append(int key, E value) { table.put(key, value); }
  public void delete(int key) { table.remove(key); }
  public void clear() { table.clear(); }
  public int keyAt(int index) { return (int) table.keyAt(index); }
  public E valueAt(int index) { return (E) table.valueAt(index); }
  public void setValueAt(int index, E value) { table.setValueAt(index, value); }
  public void removeAt(int index) { table.removeAt(index); }
  public int indexOfKey(int key) { return table.indexOf(key); }
  public int indexOfValue(E value) { return table.indexOfValue(value, true); }
  public void remove(int key) { delete(key); }
  public void set(int key, E value) { put(key, value); }
  public boolean contains(int key) { return indexOfKey(key) >= 0; }

  public void removeAtRange(int index, int count) {
    for (int left = Math.min(count, size() - index); left > 0; left--) removeAt(index);
  }

  public boolean contentEquals(SparseArray<?> other) { return other != null && table.hasSameRows(other.table); }
  public int contentHashCode() { return table.hashOfRows(); }

  @Override
  public SparseArray<E> clone() {
    try {
      SparseArray<E> copy = (SparseArray<E>) super.clone();
      copy.table = table.copy();
      return copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Override public String toString() { return table.describe(this); }
}
