package dalvik.system;

import java.nio.ByteBuffer;

/** Copies each buffer's remaining bytes. */
public final class InMemoryDexClassLoader extends BaseDexClassLoader {
  static {
    registerAsParallelCapable();
  }

  public InMemoryDexClassLoader(ByteBuffer dexBuffer, ClassLoader parent) {
    this(new ByteBuffer[] {dexBuffer}, parent);
  }

  public InMemoryDexClassLoader(ByteBuffer[] dexBuffers, ClassLoader parent) { this(dexBuffers, null, parent); }

  public InMemoryDexClassLoader(ByteBuffer[] dexBuffers, String librarySearchPath, ClassLoader parent) {
    super(dexBuffers, librarySearchPath, parent);
  }
}
