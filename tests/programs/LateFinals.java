// OPTIONS: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.util.function.IntUnaryOperator;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;

/** A class file from before Java 9 may assign its static final field in any method, so the field is no constant. */
public class LateFinals extends ClassLoader {
  /** Its operator gives the field's value, and then stores the operand there. */
  static byte[] swapper() {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(V1_6, ACC_PUBLIC, "Swapper", null, "java/lang/Object",
        new String[] {"java/util/function/IntUnaryOperator"});
    writer.visitField(ACC_STATIC | ACC_FINAL, "last", "I", null, null);
    MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
    code = writer.visitMethod(ACC_PUBLIC, "applyAsInt", "(I)I", null, null);
    code.visitFieldInsn(GETSTATIC, "Swapper", "last", "I");
    code.visitVarInsn(ILOAD, 1);
    code.visitFieldInsn(PUTSTATIC, "Swapper", "last", "I");
    code.visitInsn(IRETURN);
    code.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  public static void main(String[] args) throws Exception {
    byte[] file = swapper();
    Class<?> type = new LateFinals().defineClass("Swapper", file, 0, file.length);
    IntUnaryOperator swap = (IntUnaryOperator) type.getConstructor().newInstance();
    long sum = 0;
    for (int i = 1; i <= 100_000; i++) sum += swap.applyAsInt(i);
    System.out.println(sum);
  }
}
