// NOT AS DEX: it reads type annotations.
import java.io.Serializable;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Classes, members, arrays, annotations and proxies, as java.lang.reflect shows them. */
public class CoreReflection {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Tag {
        String text() default "d\u00e9faut";
        long big() default Long.MIN_VALUE;
        float ratio() default -0.5f;
        double[] more() default {1e300, Double.NaN};
        char letter() default 'x';
        Class<?> type() default int[].class;
        Thread.State state() default Thread.State.NEW;
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Use { int value(); }

    @Tag(text = "base", big = 1L << 40)
    protected abstract static class Base<T extends Comparable<T>> implements @Use(1) Serializable {
        @Tag(letter = '\u20ac') private transient volatile @Use(2) List<? super T> items;
        public static final Object SHARED = new Object();
        final int fixed = Integer.parseInt("3");

        Base(@Tag int... values) throws IllegalStateException {}
        abstract <E extends Exception> @Use(3) T pick(Map<String, T[]> map, @Tag(ratio = 2) long n) throws E;
        synchronized native void elsewhere();
    }

    static final class Derived extends Base<String> {
        @Override <E extends Exception> String pick(Map<String, String[]> map, long n) { return "picked " + n; }
        private static double sum(byte b, char c, long j, float f, double d) { return b + c + j + f + d; }
        static void fail() { throw new ArithmeticException("inside"); }
    }

    sealed interface Shape permits Point, Colour { default String label() { return "shape"; } }
    record Point(@Tag int x, List<@Use(4) String> names) implements Shape {}
    enum Colour implements Shape { RED { @Override public String label() { return "red"; } }, BLUE }
    class Inner {}
    static class Broken { static int value = Integer.parseInt("x"); static void touch() {} }

    static void show(String label, Callable<?> action) {
        try {
            System.out.println(label + ": " + Arrays.deepToString(new Object[] {action.call()}));
        } catch (InvocationTargetException e) {
            System.out.println(label + ": target threw " + e.getCause());
        } catch (Throwable e) {
            System.out.println(label + ": " + e);
        }
    }

    static List<String> sorted(Object[] items) {
        return items == null ? null : Stream.of(items).map(String::valueOf).sorted().toList();
    }

    static String values(Tag tag) {
        return tag == null ? "untagged" : List.of(tag.text().length(), tag.big(), tag.ratio(), Arrays.toString(tag.more()),
                (int) tag.letter(), tag.type(), tag.state()).toString();
    }

    static void classes() {
        class Local {}
        Object anonymous = new Object() {};
        for (Class<?> c : List.of(void.class, int[][].class, Base.class, Base[].class, Derived.class, Shape.class,
                Point.class, Colour.class, Colour.RED.getClass(), Tag.class, Inner.class, Local.class, anonymous.getClass())) {
            System.out.println(c.toGenericString() + " " + c.getModifiers() + " '" + c.getSimpleName() + "' "
                    + c.getCanonicalName() + " < " + c.getGenericSuperclass() + Arrays.toString(c.getInterfaces()));
            System.out.println("  in " + c.getDeclaringClass() + ", " + c.getEnclosingClass() + ", " + c.getEnclosingMethod()
                    + ", " + c.getNestHost() + "; record " + c.isRecord() + "; permits " + sorted(c.getPermittedSubclasses())
                    + "; " + values(c.getAnnotation(Tag.class)) + "; signers " + c.getSigners());
        }
        System.out.println(sorted(CoreReflection.class.getDeclaredClasses()));
        System.out.println(sorted(Inner.class.getNestMembers()));
        show("subtypes", () -> List.of(Object[].class.isAssignableFrom(Shape[][].class), Object.class.isAssignableFrom(Shape.class),
                Object.class.isAssignableFrom(int.class), long.class.isAssignableFrom(int.class), Cloneable.class.isInstance(new int[0])));
        show("injected", () -> Stream.of(Class.class.getDeclaredFields()).filter(f -> f.getName().startsWith("vm")).count());
    }

    static void members() throws Exception {
        for (Class<?> c : List.of(Base.class, Derived.class, int[].class)) {
            System.out.println(sorted(Stream.of(c.getDeclaredMethods()).map(m -> m.toGenericString() + m.isBridge()).toArray()));
            System.out.println(sorted(c.getDeclaredConstructors()) + " " + List.of(c.getDeclaredFields()) + List.of(c.getFields()));
        }
        Field items = Base.class.getDeclaredField("items");
        Method pick = Base.class.getDeclaredMethod("pick", Map.class, long.class);
        System.out.println(items.getAnnotatedType() + " " + values(items.getAnnotation(Tag.class)));
        System.out.println(pick.getAnnotatedReturnType() + " " + values(pick.getParameters()[1].getAnnotation(Tag.class)));
        System.out.println(Arrays.toString(Base.class.getAnnotatedInterfaces()));
        System.out.println(Arrays.toString(Point.class.getDeclaredConstructors()[0].getParameters()));
        for (RecordComponent part : Point.class.getRecordComponents()) {
            System.out.println(part.getAnnotatedType() + " " + part.getAccessor() + " " + values(part.getAnnotation(Tag.class)));
        }
        for (Field field : List.of(Base.class.getDeclaredField("fixed"), Base.class.getField("SHARED"), Point.class.getDeclaredField("x"))) {
            Object owner = field.getDeclaringClass() == Point.class ? new Point(1, null) : new Derived();
            field.setAccessible(true);
            show("set " + field.getName(), () -> { field.set(owner, 9); return field.get(owner); });
        }
    }

    interface Secretive {
        private int secret() { return 7; }
    }

    static void calls() throws Exception {
        Method pick = Base.class.getDeclaredMethod("pick", Map.class, long.class);
        Method sum = Derived.class.getDeclaredMethod("sum", byte.class, char.class, long.class, float.class, double.class);
        show("virtual", () -> pick.invoke(new Derived(), null, 'a'));
        show("widening", () -> sum.invoke(null, (byte) -1, '\uffff', (short) -2, 1L << 40, 0.5f));
        show("narrowing", () -> pick.invoke(new Derived(), null, 1.0));
        show("wrong class", () -> pick.invoke(new Derived(), "map", 1));
        show("null primitive", () -> pick.invoke(new Derived(), null, null));
        show("count", () -> pick.invoke(new Derived()));
        show("receiver", () -> pick.invoke("other", null, 1));
        show("throws", () -> Derived.class.getDeclaredMethod("fail").invoke(null));
        show("default", () -> Shape.class.getMethod("label").invoke(Colour.BLUE) + " " + Shape.class.getMethod("label").invoke(Colour.RED));
        show("abstract", () -> Base.class.getDeclaredConstructors()[0].newInstance(new int[0]));
        show("construct", () -> Point.class.getDeclaredConstructors()[0].newInstance((byte) 7, List.of()));
        show("initializer", () -> Broken.class.getDeclaredMethod("touch").invoke(null));
        // The JDK switches to a generated accessor after fifteen calls.
        double total = 0;
        Method ofInterface = List.class.getMethod("of", Object.class);
        Method privateOfInterface = Secretive.class.getDeclaredMethod("secret");
        for (int i = 0; i < 40; i++) {
            total += (Double) sum.invoke(null, (byte) i, 'a', i, i, i);
            total += ((Point) Point.class.getDeclaredConstructors()[0].newInstance(i, null)).x();
            total += ((List<?>) ofInterface.invoke(null, i)).size() + (Integer) privateOfInterface.invoke(new Secretive() {});
        }
        System.out.println(total);
    }

    static void arrays() {
        short[] shorts = {-3};
        show("get", () -> List.of(Array.get(shorts, 0), Array.getLong(shorts, 0), Array.getDouble(new char[] {'a'}, 0)));
        show("narrow get", () -> Array.getByte(shorts, 0));
        show("index", () -> Array.get(shorts, 1));
        show("not an array", () -> Array.getLength("text"));
        show("not primitive", () -> Array.getInt(new Integer[] {1}, 0));
        show("set", () -> { float[] f = new float[2]; Array.set(f, 0, 'a'); Array.setLong(f, 1, -5); return f; });
        show("set null", () -> { Array.set(shorts, 0, null); return shorts; });
        show("store", () -> { Array.set(new String[1], 0, 1); return null; });
        show("multi", () -> Array.newInstance(boolean[].class, 2, 1));
        show("negative", () -> Array.newInstance(String.class, 0, -4));
        show("void", () -> Array.newInstance(void.class, 1));
        show("deep", () -> Array.newInstance(int[].class, new int[255]));
    }

    public interface Service { long twice(long n); default String name() { return "service"; } void close(); }

    static void proxies() {
        Service service = (Service) Proxy.newProxyInstance(Service.class.getClassLoader(), new Class<?>[] {Service.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "twice" -> 2 * (Long) arguments[0];
                    case "name" -> "proxied " + InvocationHandler.invokeDefault(proxy, method);
                    default -> throw new java.io.IOException();
                });
        show("proxy", () -> service.twice(1L << 40) + " " + service.name());
        show("undeclared", () -> { service.close(); return null; });
    }

    public static void main(String[] args) throws Exception {
        classes();
        members();
        calls();
        arrays();
        proxies();
    }
}
