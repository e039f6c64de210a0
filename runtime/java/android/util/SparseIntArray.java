package android.util;

public class SparseIntArray implements Cloneable {
  private SortedTable table = new SortedTable();

  public SparseIntArray() {}
  public SparseIntArray(int initialCapacity) {}

  public int size() { return table.size(); }
  public int get(int key) { return get(key, 0); }
  public int get(int key, int otherwise) { return (Integer) table.get(key, otherwise); }
  public void put(int key, int value) { table.put(key, value); }
  public void append(int key, int value) { table.put(key, value); }
  public void delete(int key) { table.remove(key); }
  public void clear() { table.clear(); }
  public int keyAt(int index) { return (int) table.keyAt(index); }
  public int valueAt(int index) { return (Integer) table.valueAt(index); }
  public void setValueAt(int index, int value) { table.setValueAt(index, value); }
  public void removeAt(int index) { table.removeAt(index); }
  public int indexOfKey(int key) { return table.indexOf(key); }
  public int indexOfValue(int value) { return table.indexOfValue(value, false); }

  @Override
  public SparseIntArray clone() {
    try {
      SparseIntArray copy = (SparseIntArray) super.clone();
      copy.table = table.copy();
      return copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Override public String toString() { return table.describe(this); }
}
