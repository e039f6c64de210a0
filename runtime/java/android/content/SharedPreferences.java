package android.content;

import java.util.Map;
import java.util.Set;

public interface SharedPreferences {
  interface OnSharedPreferenceChangeListener {
    /** The key is null after a clear. */
    void onSharedPreferenceChanged(SharedPreferences preferences, String key);
  }

  interface Editor {
    Editor putString(String key, String value);
    Editor putStringSet(String key, Set<String> values);
    Editor putInt(String key, int value);
    Editor putLong(String key, long value);
    Editor putFloat(String key, float value);
    Editor putBoolean(String key, boolean value);
    Editor remove(String key);
    /** Takes effect before the editor's other changes, whenever it was called. */
    Editor clear();
    /** True once the changes are on the disk. */
    boolean commit();
    /** Writes in the background, and at the latest when the program exits. */
    void apply();
  }

  Map<String, ?> getAll();
  String getString(String key, String otherwise);
  Set<String> getStringSet(String key, Set<String> otherwise);
  int getInt(String key, int otherwise);
  long getLong(String key, long otherwise);
  float getFloat(String key, float otherwise);
  boolean getBoolean(String key, boolean otherwise);
  boolean contains(String key);
  Editor edit();
  void registerOnSharedPreferenceChangeListener(OnSharedPreferenceChangeListener listener);
  void unregisterOnSharedPreferenceChangeListener(OnSharedPreferenceChangeListener listener);
}
