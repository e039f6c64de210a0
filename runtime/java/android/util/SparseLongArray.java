package android.util;

public class SparseLongArray implements Cloneable {
  private SortedTable table = new SortedTable();

  public SparseLongArray() {}
  public SparseLongArray(int initialCapacity) {}

  public int size() { return table.size(); }
  public long get(int key) { return get(key, 0); }
  public long get(int key, long otherwise) { return (Long) table.get(key, otherwise); }
  public void put(int key, long value) { table.put(key, value); }
  public void append(int key, long value) { table.put(key, value); }
  public void delete(int key) { table.remove(key); }
  public void clear() { table.clear(); }
  public int keyAt(int index) { return (int) table.keyAt(index); }
  public long valueAt(int index) { return (Long) table.valueAt(index); }
  public void setValueAt(int index, long value) { table.setValueAt(index, value); }
  public void removeAt(int index) { table.removeAt(index); }
  public int indexOfKey(int key) { return table.indexOf(key); }
  public int indexOfValue(long value) { return table.indexOfValue(value, false); }

  @Override
  public SparseLongArray clone() {
    try {
      SparseLongArray copy = (SparseLongArray) super.clone();
      copy.table = table.copy();
      return copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Override public String toString() { return table.describe(this); }
}
