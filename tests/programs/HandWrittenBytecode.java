import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;

/** Runs and refuses bytecode that javac never emits. */
public class HandWrittenBytecode {
  static final int ICONST_0 = 0x03, ICONST_1 = 0x04, BIPUSH = 0x10, ILOAD_0 = 0x1a, ALOAD_0 = 0x2a, BALOAD = 0x33,
      ASTORE_1 = 0x4c, BASTORE = 0x54, DUP = 0x59, SWAP = 0x5f, ISUB = 0x64, IDIV = 0x6c, IINC = 0x84, JSR = 0xa8,
      RET = 0xa9, IRETURN = 0xac, ARETURN = 0xb0, ATHROW = 0xbf, MONITOREXIT = 0xc3, POP = 0x57;

  /** Class T with one method, `public static run`, and perhaps a catch-all of {start, end, handler}. */
  static byte[] classFile(int version, String descriptor, int[] code, int... handler) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    shorts(out, 0xcafe, 0xbabe, 0, version, 8);
    for (String text : new String[] {"T", "java/lang/Object", "run", descriptor, "Code"}) {
      out.write(1);
      out.writeUTF(text);
    }
    out.write(new byte[] {7, 0, 1, 7, 0, 2});
    int handlers = handler.length / 3;
    shorts(out, 0x21, 6, 7, 0, 0, 1, 9, 3, 4, 1, 5, 0, 12 + code.length + 8 * handlers, 4, 2, 0, code.length);
    for (int b : code) out.write(b);
    shorts(out, handlers);
    if (handlers > 0) shorts(out, handler[0], handler[1], handler[2], 0);
    shorts(out, 0, 0);
    return bytes.toByteArray();
  }

  static void shorts(DataOutputStream out, int... values) throws IOException {
    for (int value : values) out.writeShort(value);
  }

  static int[] code(int... bytes) {
    return bytes;
  }

  static void run(String label, byte[] file, Object argument) throws Exception {
    Object outcome;
    try {
      Class<?> defined = new ClassLoader(null) {
        Class<?> define() {
          return defineClass("T", file, 0, file.length);
        }
      }.define();
      outcome = defined.getDeclaredMethods()[0].invoke(null, argument);
    } catch (InvocationTargetException e) {
      outcome = e.getCause().getClass().getName();
    } catch (LinkageError e) {
      outcome = e.getClass().getName();
    }
    System.out.println(label + ": " + outcome);
  }

  public static void main(String[] args) throws Exception {
    run("swap", classFile(49, "(I)I", code(ILOAD_0, BIPUSH, 10, SWAP, ISUB, IRETURN)), 3);
    run("subroutine", classFile(46, "(I)I", code(JSR, 0, 8, JSR, 0, 5, ILOAD_0, IRETURN, ASTORE_1, IINC, 0, 5, RET, 1)), 1);
    run("subroutine left by an exception",
        classFile(46, "(I)I",
            code(JSR, 0, 5, ICONST_1, IRETURN, ASTORE_1, ICONST_1, ILOAD_0, IDIV, POP, RET, 1, POP, BIPUSH, 9, IRETURN),
            0, 12, 12),
        0);
    run("byte result", classFile(49, "(I)B", code(ILOAD_0, IRETURN)), 0x1ff);
    run("boolean result", classFile(49, "(I)Z", code(ILOAD_0, IRETURN)), 2);
    run("boolean element",
        classFile(49, "([Z)I", code(ALOAD_0, DUP, ICONST_0, BIPUSH, 3, BASTORE, ICONST_0, BALOAD, IRETURN)),
        new boolean[1]);
    run("lock not held", classFile(49, "([I)I", code(ALOAD_0, MONITOREXIT, ICONST_0, IRETURN)), new int[0]);

    run("int as reference", classFile(49, "(I)[I", code(ALOAD_0, ARETURN)), 1);
    run("wrong class", classFile(49, "(Ljava/lang/String;)Ljava/lang/Thread;", code(ALOAD_0, ARETURN)), "");
    run("throwing a string", classFile(49, "(Ljava/lang/String;)V", code(ALOAD_0, ATHROW)), "");
    run("empty stack", classFile(49, "(I)I", code(IRETURN)), 1);
    run("missing class", classFile(49, "(Ljava/lang/String;)LMissing;", code(ALOAD_0, ARETURN)), "");
    run("bad descriptor", classFile(49, "(V)I", code(ICONST_0, IRETURN)), 1);
    run("future version", classFile(62, "(I)I", code(ICONST_0, IRETURN)), 1);
  }
}
