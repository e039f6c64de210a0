import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/** Runs a method whose table of variables gives every slot every type, throughout. */
public class Liar implements Opcodes {
  // Slot 1 holds an int or a string, slots 2 and 3 half of a long, and slot 4 nothing.
  static byte[] generate() {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(V1_5, ACC_PUBLIC, "Lies", null, "java/lang/Object", null);
    MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(I)I", null, null);
    Label start = new Label();
    Label otherwise = new Label();
    Label joined = new Label();
    Label end = new Label();
    code.visitLabel(start);
    code.visitLdcInsn(0x1234567812345678L);
    code.visitVarInsn(LSTORE, 2);
    code.visitVarInsn(ILOAD, 0);
    code.visitJumpInsn(IFEQ, otherwise);
    code.visitLdcInsn(0x7ffffff0);
    code.visitVarInsn(ISTORE, 1);
    code.visitJumpInsn(GOTO, joined);
    code.visitLabel(otherwise);
    code.visitLdcInsn("text");
    code.visitVarInsn(ASTORE, 1);
    code.visitLdcInsn("half");
    code.visitVarInsn(ASTORE, 3);
    code.visitLabel(joined);
    code.visitMethodInsn(INVOKESTATIC, "java/lang/System", "gc", "()V", false);
    code.visitVarInsn(ILOAD, 0);
    code.visitInsn(IRETURN);
    code.visitLabel(end);
    for (int slot = 0; slot < 5; slot++) {
      for (String type : new String[] {"I", "F", "J", "Ljava/lang/Object;"}) {
        code.visitLocalVariable("v" + type.charAt(0) + slot, type, null, start, end, slot);
      }
    }
    code.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Method run = MethodHandles.lookup().defineClass(generate()).getMethod("run", int.class);
    System.out.println(run.invoke(null, 0x7ffffff0) + " " + run.invoke(null, 0));
  }
}
