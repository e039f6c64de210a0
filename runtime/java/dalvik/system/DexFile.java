package dalvik.system;

import hexart.android.CodeFile;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** The dex files of one path or buffer. Programs read the private fields by name, so those are Android's. */
public final class DexFile {
  private final String mFileName;
  private volatile CodeFile mCookie;

  public DexFile(File file) throws IOException { this(file.getPath()); }

  public DexFile(String fileName) throws IOException {
    this(CodeFile.open(fileName), fileName);
    if (!mCookie.hasCode()) throw new IOException("No original dex files found for dex location " + fileName);
  }

  DexFile(CodeFile file, String fileName) {
    mCookie = file;
    mFileName = fileName;
  }

  static DexFile inMemory(ByteBuffer buffer) throws IOException {
    byte[] contents = new byte[buffer.remaining()];
    buffer.get(buffer.position(), contents);
    return new DexFile(CodeFile.open(contents, "InMemoryDexFile.dex"), null);
  }

  /** Compiled code goes to hexart's cache, so nothing is written to the output path. */
  public static DexFile loadDex(String sourcePath, String outputPath, int flags) throws IOException {
    return new DexFile(sourcePath);
  }

  public static boolean isDexOptNeeded(String fileName) throws FileNotFoundException, IOException {
    if (!new File(fileName).exists()) throw new FileNotFoundException(fileName);
    return false;
  }

  public String getName() { return mFileName; }

  /** The classes that were loaded stay usable. */
  public void close() throws IOException { mCookie = null; }

  public Enumeration<String> entries() { return Collections.enumeration(Arrays.asList(opened().classNames())); }

  /** Null if the class is not here, or a supertype of it is missing. */
  public Class<?> loadClass(String name, ClassLoader loader) {
    return loadClassBinaryName(name, loader, new ArrayList<>());
  }

  public Class<?> loadClassBinaryName(String name, ClassLoader loader, List<Throwable> suppressed) {
    // The classes of the JDK's loaders are trusted, so no dex class may join them.
    boolean isJdk = loader == null || loader == ClassLoader.getPlatformClassLoader();
    ClassLoader definer = isJdk ? NoLoader.STAND_IN : loader;
    try {
      return opened().defineClass(name.replace('/', '.'), definer);
    } catch (NoClassDefFoundError missingSupertype) {
      if (suppressed != null) suppressed.add(missingSupertype);
      return null;
    }
  }

  @Override public String toString() { return mFileName != null ? mFileName : "InMemoryDexFile"; }

  private CodeFile opened() {
    CodeFile file = mCookie;
    if (file == null) throw new IllegalStateException(this + " is closed");
    return file;
  }

  private static final class NoLoader {
    static final ClassLoader STAND_IN = new PathClassLoader("", null);
  }
}
