import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** What `hexart dex` has to rewrite, or to carry over in annotations. */
public class DexConversion {
    static final boolean YES = true;
    static final byte SMALL = -2;
    static final char LETTER = '\uffee';
    static final short SHORT = -300;
    static final long LARGE = -1L << 40;
    static final float HALF = 0.5f;
    static final double NEGATIVE_ZERO = -0.0;
    static final String TEXT = "a\0b";

    long total;
    boolean[][] grid = new boolean[2][3];

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        String text() default "none";
        Class<?>[] types() default {void.class, int[].class};
        Thread.State state() default Thread.State.NEW;
        Retention nested() default @Retention(RetentionPolicy.CLASS);
        double ratio() default 0.1;
    }

    sealed interface Shape permits Circle, Pair {}

    record Circle(@Tag(text = "radius") double radius) implements Shape {}

    record Pair<T extends Comparable<T>>(T second, List<? super T> first) implements Shape {}

    @SuppressWarnings("serial")
    static class Ordered implements Serializable {
        int zebra, apple;
        static long mango;
        private String banana = "private";

        synchronized <E extends IOException> void touch(int plain, @Tag(ratio = 2) long tagged) throws E {}

        private String secret() {
            return banana;
        }
    }

    interface Greeter {
        private String name() {
            return "greeter";
        }

        default String greet() {
            return name();
        }
    }

    static class Polite implements Greeter {
        @Override
        public String greet() {
            return "dear " + Greeter.super.greet();
        }
    }

    static final Class<?> LOCAL;

    static {
        class InInitializer {}
        LOCAL = InInitializer.class;
    }

    static long sum(long a, int b, double c, Object d, long e, int f) {
        return a + b + (long) c + d.hashCode() + e + f;
    }

    /** Has more registers than most instructions can name. */
    long crowded(long a, long b, long c, long d, long e, long f, Object one, Object other, int n) {
        long g = a - b, h = c * d;
        int[] numbers = {n, 2, 3};
        int m = numbers.length;
        double real = m;
        DexConversion self = this;
        self.total = -g;
        self.total += h;
        if (one == other) total += 1000;
        if (m != n) total += 10000;
        if (one instanceof String text) total += text.length();
        m += 1000;
        n = 100000 - n * 70000 + (m << 35);
        return total + sum(e, n, real, one, f, m) + Math.max(g, h) + Math.fma(real, real, real) > 0 ? total + n : m;
    }

    synchronized int locked(int divisor) {
        try {
            if (divisor < 0) return Thread.holdsLock(this) ? -1 : -2;
            return 10 / divisor;
        } finally {
            total++;
        }
    }

    static synchronized boolean holdsClass() {
        return Thread.holdsLock(DexConversion.class);
    }

    static void arrays(DexConversion self, boolean first) {
        boolean[] row = null;
        if (first) row = self.grid[1];
        row[2] = true;
        byte[][][] cube = new byte[2][2][];
        cube[1][1] = new byte[] {-5};
        cube[1][1][0]--;
        String[][] words = new String[1][2];
        System.out.println(Arrays.deepToString(new Object[] {self.grid, cube, words}) + self.grid[1][2]);
        System.out.println(new long[1][1][1][1][1][2][0][0][0][0][0].length);
        try {
            words = new String[1][-1];
        } catch (NegativeArraySizeException e) {
            System.out.println("negative, and still " + words.length);
        }
    }

    static void reflect() throws Exception {
        for (Field field : DexConversion.class.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) {
                System.out.println(field.getName() + " " + String.valueOf(field.get(null)).chars().sum());
            }
        }
        System.out.println(Arrays.stream(Ordered.class.getDeclaredFields()).map(Field::getName).toList());
        Method touch = Ordered.class.getDeclaredMethod("touch", int.class, long.class);
        System.out.println(touch.toGenericString() + " " + touch.getParameterAnnotations()[0].length);
        Tag tag = (Tag) touch.getParameterAnnotations()[1][0];
        System.out.println(List.of(tag.text(), List.of(tag.types()), tag.state(), tag.nested(), tag.ratio()));
        System.out.println(ObjectStreamClass.lookup(Ordered.class).getSerialVersionUID());
        System.out.println(List.of(Shape.class.getPermittedSubclasses()) + " " + Pair.class.getNestHost());
        for (RecordComponent part : Pair.class.getRecordComponents()) System.out.println(part.getGenericType());
        System.out.println(Circle.class.getRecordComponents()[0].getAnnotation(Tag.class).text());
        System.out.println(Circle.class.getDeclaredConstructors()[0].getParameters()[0].getName());
        System.out.println(LOCAL.isLocalClass() + " " + LOCAL.getDeclaringClass() + " " + LOCAL.getSimpleName());
        System.out.println(new Object() {}.getClass().getEnclosingMethod().getName());
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T object) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(object);
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Throwable {
        DexConversion self = new DexConversion();
        System.out.println(self.crowded(1, 2, 3, 4, 5, 1L << 40, "text", "text", 7));
        System.out.println(self.crowded(6, 5, 4, 3, 2, 1L << 40, 8, 9, 3));
        System.out.println(self.locked(-1) + " " + self.locked(5) + " " + holdsClass());
        try {
            self.locked(0);
        } catch (ArithmeticException e) {
            System.out.println(e.getStackTrace()[0] + " " + Thread.holdsLock(self));
        }
        arrays(self, true);
        reflect();

        Ordered ordered = new Ordered();
        System.out.println(ordered.secret() + " " + new Polite().greet() + " " + new Pair<>("b", List.of("a")));
        System.out.println(copy((Supplier<String> & Serializable) () -> ordered.banana).get());
        System.out.println(copy((Supplier<String> & Serializable) ordered::secret).get());
        VarHandle total = MethodHandles.lookup().findVarHandle(DexConversion.class, "total", long.class);
        total.setVolatile(self, 1L);
        System.out.println(total.compareAndSet(self, 1L, 2L) + " " + (long) total.getAndAdd(self, 1L));
    }
}
