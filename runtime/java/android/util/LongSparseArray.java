package android.util;

@SuppressWarnings("unchecked")
public class LongSparseArray<E> implements Cloneable {
  private SortedTable table = new SortedTable();

  public LongSparseArray() {}
  public LongSparseArray(int initialCapacity) {}

  public int size() { return table.size(); }
  public E get(long key) { return get(key, null); }
  public E get(long key, E otherwise) { return (E) table.get(key, otherwise); }
  public void put(long key, E value) { table.put(key, value); }
  public void append(long key, E value) { table.put(key, value); }
  public void delete(long key) { table.remove(key); }
  public void clear() { table.clear(); }
  public long keyAt(int index) { return table.keyAt(index); }
  public E valueAt(int index) { return (E) table.valueAt(index); }
  public void setValueAt(int index, E value) { table.setValueAt(index, value); }
  public void removeAt(int index) { table.removeAt(index); }
  public int indexOfKey(long key) { return table.indexOf(key); }
  public int indexOfValue(E value) { return table.indexOfValue(value, true); }
  public void remove(long key) { delete(key); }

  @Override
  public LongSparseArray<E> clone() {
    try {
      LongSparseArray<E> copy = (LongSparseArray<E>) super.clone();
      copy.table = table.copy();
      return copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Override public String toString() { return table.describe(this); }
}
