package android.app;

import android.content.SharedPreferences;
import android.os.Handler;
import android.os.Looper;
import android.util.Log;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import jdk.internal.access.SharedSecrets;

/** What a reader sees is the file as it is now, with the edits that this process has yet to write. */
final class SharedPreferencesImpl implements SharedPreferences {
  /** A null value removes its key. */
  private record Edit(boolean clears, Map<String, Object> changes) {
    void applyTo(Map<String, Object> values) {
      if (clears) values.clear();
      changes.forEach((key, value) -> values.compute(key, (same, old) -> value));
    }
  }

  private final PreferencesFile file;
  private final Object writing = new Object(); // Taken before this object's own lock.
  private final Set<OnSharedPreferenceChangeListener> listeners = Collections.newSetFromMap(new WeakHashMap<>());
  private final List<Edit> unwritten = new ArrayList<>();
  private Map<String, Object> stored;
  private Map<String, Object> view;

  SharedPreferencesImpl(PreferencesFile file) { this.file = file; }

  @Override public synchronized Map<String, ?> getAll() { return new HashMap<>(view()); }
  @Override public boolean contains(String key) { return get(key, null) != null; }
  @Override public String getString(String key, String otherwise) { return (String) get(key, otherwise); }
  @Override public int getInt(String key, int otherwise) { return (Integer) get(key, otherwise); }
  @Override public long getLong(String key, long otherwise) { return (Long) get(key, otherwise); }
  @Override public float getFloat(String key, float otherwise) { return (Float) get(key, otherwise); }
  @Override public boolean getBoolean(String key, boolean otherwise) { return (Boolean) get(key, otherwise); }
  @Override public Editor edit() { return new EditorImpl(); }

  /** A copy, so that adding to it and putting it back counts as a change. */
  @Override
  @SuppressWarnings("unchecked")
  public Set<String> getStringSet(String key, Set<String> otherwise) {
    Set<String> members = (Set<String>) get(key, null);
    return members != null ? new HashSet<>(members) : otherwise;
  }

  @Override
  public synchronized void registerOnSharedPreferenceChangeListener(OnSharedPreferenceChangeListener listener) {
    listeners.add(listener);
  }

  @Override
  public synchronized void unregisterOnSharedPreferenceChangeListener(OnSharedPreferenceChangeListener listener) {
    listeners.remove(listener);
  }

  boolean delete() {
    synchronized (writing) {
      synchronized (this) {
        unwritten.clear();
        stored = null;
      }
      try {
        file.delete();
        return true;
      } catch (IOException failure) {
        return false;
      }
    }
  }

  private synchronized Object get(String key, Object otherwise) { return view().getOrDefault(key, otherwise); }

  private Map<String, Object> view() {
    Map<String, Object> current = file.read();
    if (current != stored) {
      stored = current;
      view = new HashMap<>(current);
      for (Edit edit : unwritten) edit.applyTo(view);
    }
    return view;
  }

  /** Gives the task that tells the listeners. */
  private synchronized Runnable accept(Edit edit) {
    Map<String, Object> values = view();
    List<String> keys = new ArrayList<>();
    if (edit.clears) keys.add(null);
    edit.changes.forEach((key, value) -> {
      if (!Objects.equals(value, edit.clears ? null : values.get(key))) keys.add(key);
    });
    edit.applyTo(values);
    unwritten.add(edit);
    List<OnSharedPreferenceChangeListener> audience = new ArrayList<>(listeners);
    return keys.isEmpty() || audience.isEmpty() ? null : () -> {
      for (String key : keys) audience.forEach(listener -> listener.onSharedPreferenceChanged(this, key));
    };
  }

  private static void announce(Runnable news) {
    if (news == null) return;
    Looper main = Looper.peekMainLooper();
    if (main == null || main.isCurrentThread()) {
      news.run();
    } else {
      new Handler(main).post(news);
    }
  }

  /** Edits that fail to be written stay visible, and go with the next write. */
  private boolean write() {
    synchronized (writing) {
      List<Edit> edits;
      synchronized (this) {
        edits = List.copyOf(unwritten);
      }
      try {
        if (!edits.isEmpty()) file.update(values -> edits.forEach(edit -> edit.applyTo(values)));
      } catch (IOException failure) {
        Log.e("SharedPreferences", "cannot write " + file + ": " + failure.getMessage());
        return false;
      }
      synchronized (this) {
        unwritten.subList(0, edits.size()).clear();
        stored = null;
      }
      return true;
    }
  }

  private final class EditorImpl implements Editor {
    private Map<String, Object> changes = new LinkedHashMap<>();
    private boolean clears;

    @Override public Editor putString(String key, String value) { return put(key, value); }
    @Override public Editor putInt(String key, int value) { return put(key, value); }
    @Override public Editor putLong(String key, long value) { return put(key, value); }
    @Override public Editor putFloat(String key, float value) { return put(key, value); }
    @Override public Editor putBoolean(String key, boolean value) { return put(key, value); }
    @Override public Editor remove(String key) { return put(key, null); }

    @Override
    public Editor putStringSet(String key, Set<String> values) {
      return put(key, values != null ? new HashSet<>(values) : null);
    }

    @Override
    public synchronized Editor clear() {
      clears = true;
      return this;
    }

    @Override
    public boolean commit() {
      Runnable news = accept(take());
      boolean isWritten = write();
      announce(news);
      return isWritten;
    }

    @Override
    public void apply() {
      Runnable news = accept(take());
      Writer.schedule(SharedPreferencesImpl.this);
      announce(news);
    }

    private synchronized Editor put(String key, Object value) {
      changes.put(key, value);
      return this;
    }

    private synchronized Edit take() {
      Edit edit = new Edit(clears, changes);
      changes = new LinkedHashMap<>();
      clears = false;
      return edit;
    }
  }

  /** Edits that come while it is writing are written together. */
  private static final class Writer {
    /** One of the JDK's free slots, which runs after the program's own shutdown hooks. */
    private static final int SHUTDOWN_SLOT = 7;
    private static final Set<SharedPreferencesImpl> USED = ConcurrentHashMap.newKeySet();
    private static final BlockingQueue<SharedPreferencesImpl> DUE = new LinkedBlockingQueue<>();

    static {
      SharedSecrets.getJavaLangAccess().registerShutdownHook(SHUTDOWN_SLOT, true,
          () -> USED.forEach(SharedPreferencesImpl::write));
      Thread thread = new Thread(Writer::serve, "preferences writer");
      thread.setDaemon(true);
      thread.start();
    }

    static void schedule(SharedPreferencesImpl preferences) {
      USED.add(preferences);
      if (!DUE.contains(preferences)) DUE.add(preferences);
    }

    private static void serve() {
      while (true) {
        try {
          DUE.take().write();
        } catch (InterruptedException ignored) {
          continue;
        }
      }
    }
  }
}
