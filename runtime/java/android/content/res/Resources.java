package android.content.res;

import android.content.res.ResourceTable.Entry;
import android.content.res.ResourceTable.Value;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The strings, numbers, arrays and raw files of an APK. Nothing that takes a screen is here. */
public class Resources {
  public static class NotFoundException extends RuntimeException {
    public NotFoundException() {}
    public NotFoundException(String name) { super(name); }
    public NotFoundException(String name, Exception cause) { super(name, cause); }
  }

  private static final String TABLE = "resources.arsc";
  private static final int LONGEST_REFERENCE_CHAIN = 20;

  private final AssetManager assets;
  private ResourceTable table;

  /** Not Android's, whose constructor also describes a screen. */
  public Resources(AssetManager assets) { this.assets = assets; }

  public final AssetManager getAssets() { return assets; }
  public String getString(int id) { return text(valueOf(id), id); }
  public String getString(int id, Object... arguments) { return String.format(getString(id), arguments); }
  public CharSequence getText(int id) { return getString(id); }
  public int getInteger(int id) { return number(valueOf(id), id); }
  public int getColor(int id) { return getInteger(id); }
  public boolean getBoolean(int id) { return getInteger(id) != 0; }
  public int[] getIntArray(int id) { return bagOf(id).stream().mapToInt(it -> number(it, id)).toArray(); }
  public String[] getStringArray(int id) { return bagOf(id).stream().map(it -> text(it, id)).toArray(String[]::new); }
  public String getResourceName(int id) { return entryOf(id).fullName(); }
  public String getResourcePackageName(int id) { return entryOf(id).packageName(); }
  public String getResourceTypeName(int id) { return entryOf(id).type(); }
  public String getResourceEntryName(int id) { return entryOf(id).name(); }

  public int getIdentifier(String name, String defaultType, String defaultPackage) {
    int colon = Objects.requireNonNull(name, "name is null").indexOf(':');
    String packageName = colon >= 0 ? name.substring(0, colon) : defaultPackage;
    String rest = (name.contains("/") ? "" : defaultType + "/") + name.substring(colon + 1);
    return table() == null ? 0 : table().idOf(packageName != null ? packageName + ":" + rest : rest);
  }

  public InputStream openRawResource(int id) {
    String path = getString(id);
    try {
      return assets.openNonAsset(path);
    } catch (IOException failure) {
      throw new NotFoundException("File " + path + " from " + describe(id), failure);
    }
  }

  /** Null if there is no APK. */
  private synchronized ResourceTable table() {
    try {
      byte[] bytes = table == null ? assets.read(TABLE) : null;
      if (bytes != null) table = new ResourceTable(bytes, Locale.getDefault());
      return table;
    } catch (IOException | IndexOutOfBoundsException malformed) {
      throw new NotFoundException("cannot read " + TABLE + " in " + assets.mainPath(), malformed);
    }
  }

  private Entry entryOf(int id) {
    Entry entry = table() != null ? table().entry(id) : null;
    if (entry == null) throw new NotFoundException(describe(id));
    return entry;
  }

  private List<Value> bagOf(int id) {
    if (!entryOf(id).isBag()) throw new NotFoundException(describe(id) + " is not an array");
    return entryOf(id).values();
  }

  private Value valueOf(int id) {
    if (entryOf(id).isBag()) throw new NotFoundException(describe(id) + " is not a single value");
    return entryOf(id).values().get(0);
  }

  private Value follow(Value value, int id) {
    for (int steps = 0; value.type() == Value.REFERENCE; steps++) {
      if (steps == LONGEST_REFERENCE_CHAIN) throw new NotFoundException(describe(id) + " refers to itself");
      value = valueOf(value.data());
    }
    return value;
  }

  private String text(Value value, int id) {
    Value found = follow(value, id);
    return found.type() == Value.STRING ? table().string(found.data()) : Integer.toString(number(found, id));
  }

  private int number(Value value, int id) {
    Value found = follow(value, id);
    if (found.type() >= Value.FIRST_INT && found.type() <= Value.LAST_INT) return found.data();
    throw new NotFoundException(describe(id) + " type #0x" + Integer.toHexString(found.type()) + " is not valid");
  }

  private static String describe(int id) { return "Resource ID #0x" + Integer.toHexString(id); }
}
