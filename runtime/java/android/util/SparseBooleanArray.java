package android.util;

public class SparseBooleanArray implements Cloneable {
  private SortedTable table = new SortedTable();

  public SparseBooleanArray() {}
  public SparseBooleanArray(int initialCapacity) {}

  public int size() { return table.size(); }
  public boolean get(int key) { return get(key, false); }
  public boolean get(int key, boolean otherwise) { return (Boolean) table.get(key, otherwise); }
  public void put(int key, boolean value) { table.put(key, value); }
  public void append(int key, boolean value) { table.put(key, value); }
  public void delete(int key) { table.remove(key); }
  public void clear() { table.clear(); }
  public int keyAt(int index) { return (int) table.keyAt(index); }
  public boolean valueAt(int index) { return (Boolean) table.valueAt(index); }
  public void setValueAt(int index, boolean value) { table.setValueAt(index, value); }
  public void removeAt(int index) { table.removeAt(index); }
  public int indexOfKey(int key) { return table.indexOf(key); }
  public int indexOfValue(boolean value) { return table.indexOfValue(value, false); }

  @Override
  public boolean equals(Object other) { return other instanceof SparseBooleanArray it && table.hasSameRows(it.table); }

  @Override public int hashCode() { return table.hashOfRows(); }

  @Override
  public SparseBooleanArray clone() {
    try {
      SparseBooleanArray copy = (SparseBooleanArray) super.clone();
      copy.table = table.copy();
      return copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Override public String toString() { return table.describe(this); }
}
