// OPTIONS: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/** The corners of the JNI specification. */
public class JniEdges {
  static class Base {
    int shared = 1;
  }

  static class Hider extends Base {
    static int shared = 2;
  }

  interface Greeter {
    default String greet() { return "default"; }
  }

  static class Starter {
    static { callBackFromThread(Starter.class); }

    static void callBack() { System.out.println("called from another thread during initialization"); }
  }

  static native void callBackFromThread(Class<?> type);
  static native void lockAndDetach(Object lock);
  static native int hiddenFields(Hider object);
  static native String classRelations();
  static native String greet(Greeter greeter);
  static native Throwable failure(int number);
  static native int rebound();
  static native void bind(boolean isRegistered);
  static native int lengthsOfUnconstructedString();

  static volatile boolean isUnloaded;

  /** Only one loader can have a library, so a throw-away loader gets a copy. */
  static void unloadLibrary() throws Exception {
    Path copy = Files.createTempFile("libJniEdges", ".so");
    Files.write(copy, Files.readAllBytes(Path.of(System.getProperty("java.library.path"), "libJniEdges.so")));
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "Owner", null, "java/lang/Object", null);
    MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
    code.visitLdcInsn(copy.toString());
    code.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/System", "load", "(Ljava/lang/String;)V", false);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);
    byte[] bytes = writer.toByteArray();
    Class.forName("Owner", true, new ClassLoader(null) {
      @Override
      protected Class<?> findClass(String name) { return defineClass(name, bytes, 0, bytes.length); }
    });
    Files.delete(copy);
    while (!isUnloaded) {
      System.gc();
      Thread.sleep(10);
    }
    System.out.println("JNI_OnUnload found a class of the system loader");
  }

  static void callOddName() throws ReflectiveOperationException {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "Odd", null, "java/lang/Object", null);
    writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_NATIVE, "1x", "()V", null, null);
    try {
      MethodHandles.lookup().defineClass(writer.toByteArray()).getMethod("1x").invoke(null);
      System.out.println("linked to another method's function");
    } catch (InvocationTargetException e) {
      System.out.println(e.getCause().getClass().getName());
    }
  }

  public static void main(String[] args) throws Exception {
    System.loadLibrary("JniEdges");
    Object lock = new Object();
    lockAndDetach(lock);
    synchronized (lock) {
      System.out.println("detaching has released the monitor");
    }
    System.out.println(hiddenFields(new Hider()));
    System.out.println(classRelations());
    System.out.println(greet(new Greeter() {}));
    for (int number = 0; failure(number) != null; number++) {
      System.out.println(failure(number).getClass().getName());
    }
    for (boolean isRegistered : new boolean[] {false, true, false}) {
      bind(isRegistered);
      System.out.println(rebound());
    }
    callOddName();
    System.out.println(lengthsOfUnconstructedString());
    new Starter();
    unloadLibrary();
  }
}
