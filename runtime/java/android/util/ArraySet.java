package android.util;

import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.StringJoiner;

/** Has the order of an {@link ArrayMap}. */
public final class ArraySet<E> extends AbstractSet<E> {
  private final ArrayMap<E, Boolean> map = new ArrayMap<>();

  public ArraySet() {}
  public ArraySet(int capacity) {}
  public ArraySet(ArraySet<E> set) { this((Collection<E>) set); }
  public ArraySet(E[] elements) { this(elements != null ? Arrays.asList(elements) : null); }

  public ArraySet(Collection<? extends E> elements) {
    if (elements != null) addAll(elements);
  }

  public int indexOf(Object element) { return map.indexOfKey(element); }
  public E valueAt(int index) { return map.keyAt(index); }
  public void ensureCapacity(int minimumCapacity) { map.ensureCapacity(minimumCapacity); }
  public void addAll(ArraySet<? extends E> set) { super.addAll(set); }
  public boolean removeAll(ArraySet<? extends E> set) { return map.removeAll(set); }

  public E removeAt(int index) {
    E element = valueAt(index);
    map.removeAt(index);
    return element;
  }

  @Override public int size() { return map.size(); }
  @Override public void clear() { map.clear(); }
  @Override public boolean contains(Object element) { return map.containsKey(element); }
  @Override public boolean add(E element) { return map.put(element, true) == null; }
  @Override public boolean remove(Object element) { return map.remove(element) != null; }
  @Override public Iterator<E> iterator() { return map.keySet().iterator(); }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (E element : this) text.add(element == this ? "(this Set)" : String.valueOf(element));
    return text.toString();
  }
}
