// OPTIONS: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.*;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.InvocationTargetException;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import jdk.internal.org.objectweb.asm.*;

/** Resolution, selection, initialization and bootstrap methods, on classes that javac would not produce. */
public class Linkage {
    static final String OBJECT = "java/lang/Object", TEXT = "()Ljava/lang/String;", ANY = "()Ljava/lang/Object;";
    static final int INTERFACE = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, SHARED = ACC_PUBLIC | ACC_STATIC;

    /** A class under construction. */
    static class Draft extends ClassWriter {
        Draft(int access, String name, String parent, String... interfaces) {
            super(COMPUTE_MAXS);
            visit(V17, access, name, null, parent, interfaces);
            if ((access & ACC_INTERFACE) != 0) return;
            method(ACC_PUBLIC, "<init>", "()V", code -> {
                code.visitVarInsn(ALOAD, 0);
                code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
            });
        }

        Draft method(int access, String name, String descriptor, Consumer<MethodVisitor> body) {
            MethodVisitor code = visitMethod(access, name, descriptor, null, null);
            if ((access & ACC_ABSTRACT) != 0) return this;
            body.accept(code);
            code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
            code.visitMaxs(0, 0);
            return this;
        }

        /** Declares `String m()`. */
        Draft says(int access, String text) { return method(access, "m", TEXT, code -> code.visitLdcInsn(text)); }

        Draft field(int access, String name) {
            visitField(access, name, "Ljava/lang/String;", null, null);
            return this;
        }

        Draft logs(String text) {
            return method(ACC_STATIC, "<clinit>", "()V", code -> {
                code.visitLdcInsn(text);
                code.visitMethodInsn(INVOKESTATIC, "Linkage", "log", "(Ljava/lang/String;)V", false);
            });
        }
    }

    static class World extends ClassLoader {
        static { registerAsParallelCapable(); }
        final Map<String, Draft> drafts = new HashMap<>();
        final Map<String, World> imports = new HashMap<>();
        int probes;

        Draft add(int access, String name, String parent, String... interfaces) {
            drafts.put(name, new Draft(access, name, parent, interfaces));
            return drafts.get(name);
        }
        Draft type(String name, String parent, String... interfaces) { return add(ACC_PUBLIC, name, parent, interfaces); }
        Draft face(String name, String... interfaces) { return add(INTERFACE, name, OBJECT, interfaces); }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (imports.containsKey(name)) return imports.get(name).loadClass(name);
            Draft draft = drafts.get(name.replace('.', '/'));
            if (draft == null) throw new ClassNotFoundException(name);
            byte[] bytes = draft.toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        }

        /** Runs code that leaves an object on the stack twice, from a new class in package p. */
        void probe(String label, Consumer<MethodVisitor> body) {
            String name = "p/Probe" + probes++;
            type(name, OBJECT).method(SHARED, "run", ANY, body);
            Callable<?> run = () -> loadClass(name.replace('/', '.')).getMethod("run").invoke(null);
            String first = outcome(run), second = outcome(run);
            System.out.println(label + ": " + first + (first.equals(second) ? "" : ", then " + second));
        }

        void call(String label, int opcode, String owner, String receiver) {
            probe(label, code -> {
                if (receiver != null) make(code, receiver);
                code.visitMethodInsn(opcode, owner, "m", TEXT, opcode == INVOKEINTERFACE);
            });
        }

        void create(String label, String name) { probe(label, code -> { make(code, name); code.visitLdcInsn("made"); }); }
    }

    static String outcome(Callable<?> action) {
        try {
            return String.valueOf(action.call());
        } catch (Throwable e) {
            return (e instanceof InvocationTargetException ? e.getCause() : e).getClass().getSimpleName();
        }
    }

    static void make(MethodVisitor code, String name) {
        code.visitTypeInsn(NEW, name);
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKESPECIAL, name, "<init>", "()V", false);
    }

    public static void log(String text) {
        System.out.print("[" + text + "]");
        if (text.equals("exception")) throw new IllegalStateException();
        if (text.equals("error")) throw new AssertionError();
    }

    static void resolution() {
        World w = new World();
        w.type("q/Static", OBJECT).says(SHARED, "static").field(SHARED | ACC_FINAL, "constant").field(ACC_PUBLIC, "mine").field(ACC_STATIC, "local");
        w.type("q/Private", OBJECT).says(ACC_PRIVATE, "private");
        w.type("q/Protected", OBJECT).says(ACC_PROTECTED | ACC_STATIC, "protected");
        w.add(0, "q/Secret", OBJECT).says(SHARED, "secret");
        w.add(ACC_PUBLIC | ACC_ABSTRACT, "q/Abstract", OBJECT);
        w.face("q/Face").says(SHARED, "face");
        w.type("q/Faced", OBJECT, "q/Face");
        w.call("no class", INVOKESTATIC, "q/Missing", null);
        w.call("no method", INVOKESTATIC, OBJECT, null);
        w.call("static as virtual", INVOKEVIRTUAL, "q/Static", "q/Static");
        w.call("class as interface", INVOKEINTERFACE, "q/Static", "q/Static");
        w.call("interface as class", INVOKESTATIC, "q/Face", null);
        w.call("interface statics are not inherited", INVOKESTATIC, "q/Faced", null);
        w.call("private", INVOKEVIRTUAL, "q/Private", "q/Private");
        w.call("protected", INVOKESTATIC, "q/Protected", null);
        w.call("inaccessible class", INVOKESTATIC, "q/Secret", null);
        w.create("abstract", "q/Abstract");
        w.probe("null needs no class", code -> {
            code.visitInsn(ACONST_NULL);
            code.visitTypeInsn(CHECKCAST, "q/Missing");
            code.visitTypeInsn(INSTANCEOF, "q/Missing");
            code.visitMethodInsn(INVOKESTATIC, "java/lang/String", "valueOf", "(Z)Ljava/lang/String;", false);
        });
        for (String name : List.of("constant", "mine", "local", "absent")) {
            w.probe("get " + name, code -> code.visitFieldInsn(GETSTATIC, "q/Static", name, "Ljava/lang/String;"));
        }
        w.probe("put final", code -> {
            code.visitLdcInsn("new");
            code.visitInsn(DUP);
            code.visitFieldInsn(PUTSTATIC, "q/Static", "constant", "Ljava/lang/String;");
        });
        for (String name : List.of("q/First", "q/Second")) {
            w.face(name).visitField(SHARED | ACC_FINAL, "name", "Ljava/lang/String;", null, name);
        }
        w.face("q/Both", "q/First", "q/Second");
        w.type("q/Heir", OBJECT, "q/Both");
        w.probe("field of two interfaces", code -> code.visitFieldInsn(GETSTATIC, "q/Heir", "name", "Ljava/lang/String;"));
        w.probe("failure is final", code -> code.visitLdcInsn(Type.getObjectType("q/Late")));
        w.type("q/Late", OBJECT);
        System.out.println("still: " + outcome(() -> w.loadClass("p.Probe" + (w.probes - 1)).getMethod("run").invoke(null)));
    }

    static void derivation() {
        World w = new World();
        w.type("p/Egg", "p/Hen");
        w.type("p/Hen", "p/Egg");
        w.type("p/OfFinal", "java/lang/String");
        w.type("p/OfInterface", "java/lang/Runnable");
        w.type("p/OfClass", OBJECT, "java/lang/Thread");
        w.type("p/OfMissing", "p/Missing");
        w.add(0, "q/Secret", OBJECT);
        w.type("p/OfSecret", "q/Secret");
        w.type("p/Final", OBJECT).says(ACC_PUBLIC | ACC_FINAL, "final");
        w.type("p/Overrider", "p/Final").says(ACC_PUBLIC, "overrider");
        w.type("p/Sealed", OBJECT).visitPermittedSubclassExperimental("p/Permitted");
        w.type("p/Permitted", "p/Sealed");
        w.type("p/Intruder", "p/Sealed");
        w.drafts.put("p/Misnamed", w.drafts.get("p/Final"));
        for (String name : List.of("Egg", "OfFinal", "OfInterface", "OfClass", "OfMissing", "OfSecret", "Overrider", "Permitted", "Intruder", "Misnamed")) {
            w.create(name, "p/" + name);
        }
        w.add(ACC_MODULE | ACC_INTERFACE, "module-info", null).visitModule("described", 0, null);
        System.out.println("module: " + outcome(() -> w.loadClass("module-info")));
        System.out.println("twice: " + outcome(() -> w.findClass("p.Permitted")));
    }

    static void attributes() throws Exception {
        World w = new World();
        w.type("p/TwoHosts", OBJECT).visitAttribute(raw("NestHost", 0, 2));
        w.drafts.get("p/TwoHosts").visitNestHost("p/Host");
        w.type("p/HostAndMember", OBJECT).visitNestHost("p/Host");
        w.drafts.get("p/HostAndMember").visitNestMember("p/Member");
        w.type("p/LongSignature", OBJECT).visitAttribute(raw("Signature", 0, 1, 0));
        w.type("p/Closed", OBJECT).visitAttribute(raw("PermittedSubclasses", 0, 0));
        w.type("p/OfClosed", "p/Closed");
        w.type("p/BadParameter", OBJECT).method(SHARED, "m", "(I)V", code -> code.visitAttribute(raw("MethodParameters", 1, 0x7f, 0, 0, 0)));
        for (String name : List.of("TwoHosts", "HostAndMember", "LongSignature", "Closed", "OfClosed", "BadParameter")) {
            w.create(name, "p/" + name);
        }
        System.out.println("sealed: " + w.loadClass("p.Closed").isSealed());
        System.out.println("parameters: " + outcome(() -> w.loadClass("p.BadParameter").getMethod("m", int.class).getParameters()));
    }

    static Attribute raw(String name, int... bytes) {
        return new Attribute(name) {
            @Override protected ByteVector write(ClassWriter writer, byte[] code, int length, int stack, int locals) {
                ByteVector body = new ByteVector();
                for (int b : bytes) body.putByte(b);
                return body;
            }
        };
    }

    /** Of two threads that ask for p.Contested at once, one is refused. The main thread has its answer first. */
    static class Fickle extends World {
        static { registerAsParallelCapable(); }
        final Thread main = Thread.currentThread();
        final CountDownLatch bothAsk = new CountDownLatch(2), mainIsDone = new CountDownLatch(1);
        boolean refusesMain;

        @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (!name.equals("p.Contested")) return super.loadClass(name);
            boolean isMain = Thread.currentThread() == main;
            bothAsk.countDown();
            outcome(() -> (isMain ? bothAsk : mainIsDone).await(1, TimeUnit.MINUTES));
            if (isMain == refusesMain) throw new ClassNotFoundException(name);
            return super.loadClass(name);
        }
    }

    static void racingResolution() throws Exception {
        for (boolean refusesMain : new boolean[] {true, false}) {
            Fickle w = new Fickle();
            w.refusesMain = refusesMain;
            w.type("p/Contested", OBJECT);
            w.type("p/User", OBJECT).method(SHARED, "run", ANY, code -> code.visitLdcInsn(Type.getObjectType("p/Contested")));
            var run = w.loadClass("p.User").getMethod("run");
            FutureTask<String> other = new FutureTask<>(() -> outcome(() -> run.invoke(null)));
            new Thread(other).start();
            String own = outcome(() -> run.invoke(null));
            w.mainIsDone.countDown();
            System.out.println("race: " + own + ", " + other.get());
        }
    }

    static void selection() {
        World w = new World();
        w.face("p/Top").says(ACC_PUBLIC, "top");
        w.face("p/Left", "p/Top").says(ACC_PUBLIC, "left");
        w.face("p/Right", "p/Top");
        w.face("p/Rival").says(ACC_PUBLIC, "rival");
        w.face("p/Blank", "p/Top").says(ACC_PUBLIC | ACC_ABSTRACT, null);
        w.face("p/Bare").says(ACC_PUBLIC | ACC_ABSTRACT, null);
        w.type("p/Diamond", OBJECT, "p/Right", "p/Left");
        w.type("p/Conflict", OBJECT, "p/Top", "p/Rival");
        w.type("p/Reabstracted", OBJECT, "p/Blank");
        w.type("p/OneDefault", OBJECT, "p/Bare", "p/Top");
        w.type("p/Plain", OBJECT, "p/Top");
        w.type("p/Refined", "p/Plain", "p/Left");
        w.type("p/Shy", OBJECT, "p/Top").says(0, "shy");
        w.type("p/Private", "p/Plain").says(ACC_PRIVATE, "private");
        w.type("p/Static", "p/Plain").says(SHARED, "static");
        // By interface, HotSpot departs from the specification for these two.
        for (String name : List.of("Conflict", "Private")) w.call(name + " by class", INVOKEVIRTUAL, "p/" + name, "p/" + name);
        for (String name : List.of("Diamond", "Reabstracted", "OneDefault", "Refined", "Shy", "Static")) {
            w.call(name + " by interface", INVOKEINTERFACE, "p/Top", "p/" + name);
            w.call(name + " by class", INVOKEVIRTUAL, "p/" + name, "p/" + name);
        }
        w.call("Refined by superclass", INVOKEVIRTUAL, "p/Plain", "p/Refined");
        w.call("not implemented", INVOKEINTERFACE, "p/Rival", "p/Plain");

        w.type("p/A", OBJECT).says(0, "p.A");
        w.type("q/B", "p/A").says(ACC_PUBLIC, "q.B");
        w.type("p/C", "q/B").says(ACC_PUBLIC, "p.C");
        w.type("q/D", "p/C").says(ACC_PUBLIC, "q.D");
        w.type("p/Opened", "p/A").says(ACC_PUBLIC, "p.Opened");
        w.type("q/E", "p/Opened").says(ACC_PUBLIC, "q.E");
        for (String name : List.of("q/B", "p/C", "q/D", "q/E")) w.call(name + " as p/A", INVOKEVIRTUAL, "p/A", name);
        w.call("p/C as q/B", INVOKEVIRTUAL, "q/B", "p/C");

        w.type("q/Narrowed", "p/Opened").says(0, "q.Narrowed");
        w.type("r/Beyond", "q/Narrowed").says(ACC_PUBLIC, "r.Beyond");
        for (String name : List.of("p/A", "p/Opened")) w.call("r/Beyond as " + name, INVOKEVIRTUAL, name, "r/Beyond");
        w.type("p/Narrowed", "q/B").says(0, "p.Narrowed");
        w.type("r/Past", "p/Narrowed").says(ACC_PUBLIC, "r.Past");
        for (String name : List.of("q/B", "p/Narrowed")) w.call("r/Past as " + name, INVOKEVIRTUAL, name, "r/Past");

        w.type("p/Skipper", "p/C").method(ACC_PUBLIC, "m", TEXT, code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, "q/B", "m", TEXT, false);
        });
        w.call("super call that names an ancestor", INVOKEVIRTUAL, "p/Skipper", "p/Skipper");
    }

    static void initialization() {
        World w = new World();
        w.face("p/Quiet").logs("Quiet").field(SHARED | ACC_FINAL, "shared");
        w.face("p/Upper").logs("Upper").says(ACC_PUBLIC, "upper");
        w.face("p/Lower", "p/Upper", "p/Quiet").logs("Lower").says(ACC_PUBLIC, "lower");
        w.type("p/Base", OBJECT).logs("Base").field(SHARED, "inherited");
        w.type("p/Leaf", "p/Base", "p/Lower").logs("Leaf");
        w.probe("literal", code -> code.visitLdcInsn(Type.getObjectType("p/Leaf")));
        w.probe("inherited field", code -> code.visitFieldInsn(GETSTATIC, "p/Leaf", "inherited", "Ljava/lang/String;"));
        w.create("instance", "p/Leaf");
        w.probe("interface field", code -> code.visitFieldInsn(GETSTATIC, "p/Leaf", "shared", "Ljava/lang/String;"));
        w.type("p/Throws", OBJECT).logs("exception");
        w.type("p/Heir", "p/Throws").logs("Heir");
        w.type("p/Errs", OBJECT).logs("error");
        for (String name : List.of("p/Heir", "p/Throws", "p/Errs")) w.create(name, name);

        // The child is initialized from within the initializer of its parent's first interface.
        w.face("p/Early").says(ACC_PUBLIC, "early").method(ACC_STATIC, "<clinit>", "()V", code -> make(code, "p/Child"));
        w.face("p/Late").logs("Late").method(ACC_PUBLIC, "other", "()V", code -> {});
        w.type("p/Parent", OBJECT, "p/Early", "p/Late").logs("Parent");
        w.type("p/Child", "p/Parent").logs("Child");
        w.create("parent under way", "p/Parent");
    }

    static void constraints() {
        for (boolean loadsFirst : new boolean[] {true, false}) {
            World user = new World(), library = new World();
            user.type("Value", OBJECT);
            library.type("Value", OBJECT);
            library.type("Maker", OBJECT).method(SHARED, "make", "()LValue;", code -> make(code, "Value"));
            user.imports.put("Maker", library);
            if (loadsFirst) user.create("own first", "Value");
            user.probe("foreign", code -> { code.visitMethodInsn(INVOKESTATIC, "Maker", "make", "()LValue;", false); code.visitLdcInsn("called"); });
            if (!loadsFirst) user.create("own later", "Value");
        }
    }

    static void nests() throws Throwable {
        World w = new World();
        Draft host = w.type("p/Host", OBJECT).says(ACC_PRIVATE | ACC_STATIC, "private");
        host.visitNestMember("p/Member");
        for (String name : List.of("p/Member", "p/Pretender", "p/Orphan")) {
            w.type(name, OBJECT).method(SHARED, "m", TEXT, code -> code.visitMethodInsn(INVOKESTATIC, "p/Host", "m", TEXT, false))
                    .visitNestHost(name.equals("p/Orphan") ? "p/Missing" : "p/Host");
            w.call(name + " of " + w.loadClass(name.replace('/', '.')).getNestHost(), INVOKESTATIC, name, null);
        }
        byte[] bytes = new Draft(ACC_PUBLIC, "Ghost", OBJECT).logs("Ghost").method(SHARED, "self", ANY, code -> code.visitLdcInsn(Type.getObjectType("Ghost")))
                .method(SHARED, "spy", TEXT, code -> code.visitMethodInsn(INVOKESTATIC, "Linkage", "secret", TEXT, false)).toByteArray();
        Lookup lookup = MethodHandles.lookup();
        for (Lookup ghost : List.of(lookup.defineHiddenClass(bytes, true, Lookup.ClassOption.NESTMATE), lookup.defineHiddenClass(bytes, false))) {
            Class<?> c = ghost.lookupClass();
            System.out.println(c.arrayType().getName().replaceAll("0x\\p{XDigit}+", "N") + " " + c.getCanonicalName() + " "
                    + (c.getMethod("self").invoke(null) == c) + " " + outcome(() -> c.getMethod("spy").invoke(null)) + " "
                    + outcome(() -> Class.forName(c.getName())));
        }
    }

    private static String secret() { return "secret"; }

    public static Object bootstrap(Lookup lookup, String name, Object type, Object... arguments) {
        log(name);
        Object value = name.equals("null") ? null : name.equals("first") ? arguments[0] : List.of(arguments).toString();
        return type instanceof MethodType ? new ConstantCallSite(MethodHandles.constant(Object.class, value)) : value;
    }

    static Handle bootstrapOf(Class<?> holder, String name) {
        var method = Arrays.stream(holder.getMethods()).filter(m -> m.getName().equals(name)).findFirst().get();
        return new Handle(H_INVOKESTATIC, Type.getInternalName(holder), name, Type.getMethodDescriptor(method), false);
    }

    static void bootstraps() {
        World w = new World();
        Handle own = bootstrapOf(Linkage.class, "bootstrap");
        Handle parse = new Handle(H_INVOKESTATIC, "java/lang/Integer", "parseInt", "(Ljava/lang/String;)I", false);
        Handle missing = new Handle(H_GETSTATIC, "Linkage", "missing", "I", false);
        w.probe("arguments", code -> code.visitInvokeDynamicInsn("list", ANY, own, 1, 2L, 3f, 4d, "text", Type.getType("[I"),
                Type.getType(TEXT), parse, new ConstantDynamic("first", "J", own, 5)));
        w.probe("site of the wrong type", code -> code.visitInvokeDynamicInsn("list", TEXT, own));
        w.probe("bootstrap throws", code -> code.visitInvokeDynamicInsn("exception", ANY, own));
        w.probe("missing handle", code -> code.visitLdcInsn(missing));
        w.probe("missing handle of a missing type", code -> code.visitLdcInsn(new Handle(H_GETSTATIC, "Linkage", "missing", "LMissing;", false)));
        w.probe("handle that takes a class for an interface", code -> code.visitLdcInsn(
                new Handle(H_INVOKESTATIC, parse.getOwner(), parse.getName(), parse.getDesc(), true)));
        w.probe("missing type", code -> code.visitLdcInsn(Type.getType("()LMissing;")));
        w.probe("null constant", code -> code.visitLdcInsn(new ConstantDynamic("null", "Ljava/lang/String;", own)));
        w.probe("constant of the wrong type", code -> code.visitLdcInsn(new ConstantDynamic("first", "Ljava/lang/String;", own, 1)));
        w.probe("wide constant", code -> {
            code.visitLdcInsn(new ConstantDynamic("first", "D", own, 1.5f));
            code.visitMethodInsn(INVOKESTATIC, "java/lang/String", "valueOf", "(D)Ljava/lang/String;", false);
        });

        Handle concat = bootstrapOf(StringConcatFactory.class, "makeConcatWithConstants");
        w.probe("concatenated constants", code -> code.visitInvokeDynamicInsn("c", TEXT, concat, "\2-\2", "a", "b"));
        w.probe("concatenated number", code -> code.visitInvokeDynamicInsn("c", TEXT, concat, "\2", 1.5));
        w.probe("short recipe", code -> code.visitInvokeDynamicInsn("c", TEXT, concat, "\1"));

        Handle factory = bootstrapOf(LambdaMetafactory.class, "metafactory");
        Type erased = Type.getType("(Ljava/lang/Object;)Ljava/lang/Object;");
        for (String instantiated : List.of("(Ljava/lang/String;)Ljava/lang/Integer;", "(Ljava/lang/Object;)Ljava/lang/Integer;",
                "(Ljava/lang/String;)Ljava/lang/String;", "(Ljava/lang/String;)V", ANY)) {
            w.probe("lambda " + instantiated, code -> {
                code.visitInvokeDynamicInsn("apply", "()Ljava/util/function/Function;", factory, erased, parse, Type.getType(instantiated));
                code.visitLdcInsn("12");
                code.visitMethodInsn(INVOKEINTERFACE, "java/util/function/Function", "apply", erased.getDescriptor(), true);
            });
        }
        Type exact = Type.getType(parse.getDesc());
        w.probe("lambda of a class", code -> code.visitInvokeDynamicInsn("apply", ANY, factory, exact, parse, exact));
        w.probe("lambda of nothing", code -> code.visitInvokeDynamicInsn("apply", "()Ljava/lang/Runnable;", factory, exact,
                new Handle(H_INVOKESTATIC, "Linkage", "missing", parse.getDesc(), false), exact));
    }

    public static void main(String[] args) throws Throwable {
        resolution();
        derivation();
        attributes();
        racingResolution();
        selection();
        initialization();
        constraints();
        nests();
        bootstraps();
    }
}
