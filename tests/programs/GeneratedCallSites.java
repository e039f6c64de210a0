import java.io.*;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

/** Lambdas, string concatenation and the methods of records, whose call sites the VM links by itself. */
public class GeneratedCallSites {
    interface Marker {}
    interface Narrow { String get(String text); }
    interface Wide<T> { Object get(T value); }
    interface Bridged extends Narrow, Wide<String> {}
    interface Saved<T, R> extends Function<T, R>, Serializable {}
    interface Mixed { double apply(byte b, long j, char c, float f); }
    interface Named {
        default String name() { return "named"; }
        private String secret() { return "secret " + name(); }
        default Supplier<String> reveal() { return this::secret; }
    }
    static class Parent { protected String who() { return "parent"; } }
    static class Child extends Parent implements Named, Serializable {
        @Override protected String who() { return "child"; }
        Supplier<String> inherited() { return super::who; }
    }
    static class Lazy {
        static { System.out.println("Lazy initialized"); }
        static int value() { return 1; }
    }

    static void show(String label, Callable<?> action) {
        try {
            String text = String.valueOf(action.call());
            StringBuilder escaped = new StringBuilder();
            for (char c : text.toCharArray()) escaped.append(c >= ' ' && c < 127 ? c : "<" + Integer.toHexString(c) + ">");
            System.out.println(label + ": " + escaped);
        } catch (Throwable e) {
            System.out.println(label + ": " + e.getClass().getName());
        }
    }

    static double widest(int a, float b, long c, double d) { return a + b + c + d; }
    static <T> T same(T value) { return value; }
    static Runnable stateless() { return () -> {}; }

    static String shape(Object lambda) {
        Class<?> c = lambda.getClass();
        TreeSet<String> members = new TreeSet<>();
        for (Method m : c.getDeclaredMethods()) members.add(m.getModifiers() + " " + m.getName() + List.of(m.getParameterTypes()));
        for (var f : c.getDeclaredFields()) members.add(f.getModifiers() + " " + f.getName() + " " + f.getType());
        return c.getName().replaceAll("\\d+/0x\\p{XDigit}{16}$", "N") + " " + c.getModifiers() + " " + c.isHidden() + " "
                + c.getNestHost() + List.of(c.getInterfaces()) + members;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static void lambdas() {
        boolean z = "".isEmpty(); byte b = -1; char c = '\uffff'; short s = -2; long j = 1L << 40; float f = 1.5f; double d = -0.25;
        Supplier<Object> captures = () -> List.of(z, b, (int) c, s, j, f, d);
        show("captures", captures::get);
        show("shape", () -> shape(captures));
        show("stateless", () -> (stateless() == stateless()) + " " + shape(stateless()));
        show("widen", () -> ((Mixed) GeneratedCallSites::widest).apply(b, j, c, f));
        show("unbox", () -> ((Function<Character, Long>) Long::new).apply('a'));
        show("box", () -> ((IntFunction<Object>) GeneratedCallSites::same).apply(3).getClass());
        show("unbox result", () -> ((ToDoubleFunction<Integer>) GeneratedCallSites::same).applyAsDouble(4));
        show("boolean result", () -> ((Predicate<Boolean>) GeneratedCallSites::same).test(true));
        show("null result", () -> ((ToIntFunction<Integer>) GeneratedCallSites::same).applyAsInt(null));
        show("cast", () -> ((Function) (Function<String, Integer>) Object::hashCode).apply(1));
        show("null receiver", () -> ((Function<String, Integer>) String::length).apply(null));
        show("drop result", () -> { ((LongConsumer) Math::abs).accept(1); return "dropped"; });
        show("array", () -> ((IntFunction<int[][]>) int[][]::new).apply(2).length + ((UnaryOperator<int[]>) int[]::clone).apply(new int[3]).length);
        show("interface", () -> ((Function<List<?>, Object>) List::toString).apply(List.of(1)) + new Child().reveal().get());
        show("super", () -> new Child().inherited().get() + " " + ((Function<Child, String>) Child::who).apply(new Child()));
        IntSupplier lazy = Lazy::value;
        System.out.println("linked");
        show("lazy", lazy::getAsInt);
        Bridged bridged = (Bridged & Marker) text -> text + "!";
        show("bridges", () -> ((Wide<String>) bridged).get("wide") + ((Narrow) bridged).get("narrow") + shape(bridged));
        show("trace", () -> ((Supplier<String>) () -> new Throwable().getStackTrace()[1].getClassName()).get());
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T object) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(object); }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static SerializedLambda form(Object lambda) throws Exception {
        Method replace = lambda.getClass().getDeclaredMethod("writeReplace");
        replace.setAccessible(true);
        return (SerializedLambda) replace.invoke(lambda);
    }

    static void serialization() {
        long offset = Long.parseLong("5");
        String prefix = String.valueOf("p");
        show("captured", () -> copy((Saved<Integer, String>) n -> prefix + (n + offset)).apply(2));
        show("intersection", () -> copy((Supplier<String> & Serializable) () -> "plain").get());
        show("constructor", () -> copy((Saved<String, StringBuilder>) StringBuilder::new).apply("built"));
        show("static", () -> form((Saved<String, Integer>) Integer::parseInt));
        show("interface", () -> form((Saved<List<?>, Integer>) List::size));
        show("of Object", () -> form((Saved<Named, String>) Named::toString));
        show("default", () -> form((Saved<Child, String>) Child::name));
        show("refused", () -> copy(stateless()));
    }

    record Noisy(String name) {
        @Override public String toString() { System.out.print("[text " + name + "]"); return name.isEmpty() ? null : name; }
        @Override public int hashCode() { System.out.print("[hash " + name + "]"); return name.length(); }
        @Override public boolean equals(Object other) { System.out.print("[equals " + name + "]"); return true; }
    }

    static void concatenation(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, Object object) {
        show("all", () -> "" + z + b + c + s + i + j + f + d + text + object);
        show("between", () -> "<" + z + ", " + c + "\u00e9" + j + "" + text + ">>");
        show("wide text", () -> i + "\u20ac" + text + "\ud83d\ude00\0");
        show("tags", () -> "\1" + i + "\2" + text);
        show("alone", () -> ("" + text) + ("" + c) + (text + "" == text));
    }

    record Empty() {}
    record Pair<T>(T first, T second) {}
    record Every(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {}

    static void records() {
        record Local(int[] values) {}
        Every every = new Every(true, (byte) -1, '\u20ac', (short) 2, 3, -4L << 40, Float.NaN, -0.0, null);
        show("every", () -> every + " " + every.hashCode());
        show("NaN", () -> every.equals(new Every(true, (byte) -1, '\u20ac', (short) 2, 3, -4L << 40, Float.NaN, -0.0, null)));
        show("zeros", () -> every.equals(new Every(true, (byte) -1, '\u20ac', (short) 2, 3, -4L << 40, Float.NaN, 0.0, null)));
        show("others", () -> every.equals(null) + " " + every.equals("text") + " " + every.equals(every));
        show("empty", () -> new Empty() + " " + new Empty().hashCode() + " " + new Empty().equals(new Empty()));
        show("local", () -> new Local(null) + " " + new Local(new int[0]).equals(new Local(new int[0])));
        Pair<Noisy> pair = new Pair<>(new Noisy("a"), new Noisy(""));
        show("text order", pair::toString);
        show("hash order", pair::hashCode);
        show("equals order", () -> pair.equals(new Pair<>(1, 2)) + " " + new Pair<>(null, 1).equals(new Pair<>(1, 1)));
    }

    public static void main(String[] args) {
        lambdas();
        serialization();
        concatenation(true, Byte.MIN_VALUE, 'c', Short.MIN_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE, 1e-9f, Double.NaN, null, null);
        concatenation(false, (byte) 0, '\u03a9', (short) 0, 0, 0, -0f, 1e21, "", new Noisy(""));
        concatenation(false, (byte) 1, '\u00ff', (short) 1, 10, 99, 1, 1, "\u4e2d", List.of(1));
        records();
    }
}
