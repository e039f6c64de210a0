import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

// OPTIONS: -Xcompiler-option wait -Xcompiler-option verify
/** Makes each intrinsic hot on its usual arguments, then gives it the others. Every result goes into a digest. */
public class Intrinsics {
    interface Probe {
        Object run(int i) throws Throwable;
    }

    static final int USUAL = 4;
    static final int ALL = 12;

    static void check(String name, Probe probe) {
        long digest = 0;
        for (int round = 0; round < 6000; round++) {
            digest = digest * 31 + outcome(probe, round % (round < 3000 ? USUAL : ALL)).hashCode();
        }
        System.out.println(name + " " + Long.toHexString(digest));
    }

    static String outcome(Probe probe, int i) {
        try {
            return Arrays.deepToString(new Object[] {probe.run(i)});
        } catch (Throwable thrown) {
            return thrown.getClass().getName();
        }
    }

    static final int[] INTS = {1, 2, 3, 5, 0, -1, 9, 33, Integer.MIN_VALUE, Integer.MAX_VALUE, -256, 4};
    static final long[] LONGS = {1, 2, 3, 1L << 40, 0, -1, 65, 7, Long.MIN_VALUE, Long.MAX_VALUE, -256, 1L << 31};
    static final double[] DOUBLES = {
        1.5, 2.5, -7.25, 1e10, 0.0, -0.0, Double.NaN, -0.5, Double.NEGATIVE_INFINITY, 1e300, 0.49999999999999994, 4.9e-324};
    static final String[] TEXTS = {
        "alpha", "alphabet soup for ten", "alphabet soup for two", "be", "", "caf\u00e9", "\u5730\u56f3 map", null,
        "\u5730\u56f3 mop", "alphabet soup for ten", "\u00ff\u00fe", "soup"};
    static final Object[] THINGS = {
        "text", 1, new int[3], new String[] {"a", "b", "c"}, null, new Object[] {"x", 2, "z"}, new long[4], new int[2][2],
        new Comparable<?>[3], 2.5, new byte[9], new CharSequence[] {"p", null, "q"}};
    static final Class<?>[] CLASSES = {
        String.class, Number.class, Object.class, Comparable.class, int.class, int[].class, Object[].class, null,
        void.class, CharSequence[].class, Cloneable.class, Integer.class};

    static int next(int i) {
        return i < USUAL ? (i + 1) % USUAL : (i * 5 + 1) % ALL;
    }

    static boolean withinUlp(double a, double b) { return Math.abs(a - b) <= Math.ulp(b); }

    static void numbers() {
        check("int bits", i -> {
            int a = INTS[i], b = INTS[next(i)];
            return new int[] {Integer.bitCount(a), Integer.numberOfLeadingZeros(a), Integer.numberOfTrailingZeros(a),
                Integer.reverseBytes(a), Integer.rotateLeft(a, b), Integer.rotateRight(a, b), Math.abs(a), Math.min(a, b)};
        });
        check("long bits", i -> {
            long a = LONGS[i], b = LONGS[next(i)];
            return new long[] {Long.bitCount(a), Long.numberOfLeadingZeros(a), Long.numberOfTrailingZeros(a),
                Long.reverseBytes(a), Long.rotateLeft(a, (int) b), Math.multiplyHigh(a, b), Math.abs(a), Math.max(a, b)};
        });
        check("unsigned", i -> Integer.divideUnsigned(INTS[next(i)], INTS[i]) + Long.remainderUnsigned(-LONGS[next(i)], LONGS[i]));
        check("doubles", i -> {
            double a = DOUBLES[i], b = DOUBLES[next(i)];
            return new double[] {Math.abs(a), Math.min(a, b), Math.max(a, -a), Math.sqrt(a), Math.floor(a), Math.ceil(a),
                Math.rint(a), Math.fma(a, b, 1), a % b, (float) a % 2f, Double.longBitsToDouble(Double.doubleToRawLongBits(a) >>> 1),
                Float.intBitsToFloat(Float.floatToRawIntBits(a != a ? Float.NaN : (float) a) >>> 1)};
        });
        check("functions", i -> {
            double a = DOUBLES[i], b = DOUBLES[next(i)];
            // Math may differ from StrictMath in the last place.
            return new float[] {(float) Math.sin(a), (float) Math.cos(a), (float) Math.tan(a), (float) Math.exp(a),
                (float) Math.log(a), (float) Math.pow(a, b), (float) Math.pow(-1, a), (float) Math.pow(1, a), (float) Math.pow(a, 0)};
        });
        // Each of these is very near to a multiple of pi / 2.
        double[] angles = {0x1.6ac5b262ca1ffp849, 0x1.504d9d7179b1ap983, 0x1.5d978d9ad84c8p1011};
        check("large angles", i -> {
            double a = angles[i % angles.length];
            return withinUlp(Math.sin(a), StrictMath.sin(a)) && withinUlp(Math.cos(a), StrictMath.cos(a))
                && withinUlp(Math.tan(a), StrictMath.tan(a));
        });
        check("root", i -> Math.pow(0.0013831258644536654 * (1 << 2 * i), 0.5) + " " + Math.pow(DOUBLES[i], 0.5));
        check("strict", i -> new double[] {StrictMath.sin(DOUBLES[i]), Math.atan2(DOUBLES[i], DOUBLES[next(i)]), Math.log10(DOUBLES[i])});
        check("boxes", i -> {
            Integer small = i, sum = 0;
            Long large = LONGS[i];
            Character letter = (char) INTS[i];
            for (int n = 0; n < 3; n++) sum += INTS[i];
            if (i < USUAL) return small + sum + large + letter;
            return "" + (small == Integer.valueOf(i)) + (large == Long.valueOf(LONGS[i])) + sum + (int) letter;
        });
        check("matrix", i -> new long[3][INTS[i] % 5]);
        check("clocks", i -> System.nanoTime() - System.nanoTime() <= 0 && System.currentTimeMillis() > 1_500_000_000_000L);
        check("index", i -> Objects.checkIndex(INTS[i], i < USUAL ? 9 : INTS[next(i)]));
    }

    static void objects() {
        check("getClass", i -> THINGS[i].getClass().getName() + THINGS[i].getClass().isArray());
        check("hash", i -> System.identityHashCode(THINGS[i]) == (i == 2 ? THINGS[i].hashCode() : System.identityHashCode(THINGS[i])));
        check("any hash", i -> THINGS[i].hashCode() == System.identityHashCode(THINGS[i]));
        check("postponed", i -> new StringBuilder(TEXTS[i].substring(i % 5) + 10 / INTS[i]).append(new Object() == THINGS[i]));
        check("queries", i -> {
            Class<?> c = CLASSES[i];
            return "" + c.isArray() + c.isInterface() + c.isPrimitive() + c.isHidden() + c.getSuperclass();
        });
        check("isInstance", i -> {
            int bits = 0;
            for (Object thing : THINGS) bits = bits * 2 + (CLASSES[i].isInstance(thing) ? 1 : 0);
            return bits;
        });
        check("isAssignableFrom", i -> CLASSES[next(i)].isAssignableFrom(CLASSES[i]));
        check("cast", i -> CLASSES[i].cast(THINGS[i < USUAL ? i % 2 : i]));
        check("instanceof", i -> {
            Object o = THINGS[i];
            return "" + (o instanceof Object[]) + (o instanceof Comparable[]) + (o instanceof int[]) + (o instanceof Comparable)
                + (o instanceof Cloneable) + (o instanceof Number) + (o instanceof String[]);
        });
        check("array store", i -> {
            Object[] array = ((Object[]) THINGS[i < USUAL ? 3 : i]).clone();
            array[0] = THINGS[i < USUAL ? 0 : next(i)];
            return array;
        });
        check("reference", i -> {
            WeakReference<Object> weak = new WeakReference<>(THINGS[i]);
            return "" + (weak.get() == THINGS[i]) + weak.refersTo(THINGS[next(i)]) + Thread.currentThread().getName();
        });
    }

    static void arrays() {
        check("copy ints", i -> {
            int[] array = i == 7 ? null : INTS.clone();
            System.arraycopy(array, INTS[i], array, INTS[next(i)], i == 11 ? -1 : 5);
            return array;
        });
        check("copy any", i -> {
            Object target = Array.newInstance(THINGS[i < USUAL ? 3 : next(i)].getClass().getComponentType(), 3);
            System.arraycopy(THINGS[i < USUAL ? 3 : i], 0, target, 0, 3);
            return target;
        });
        check("newInstance", i -> Array.newInstance(CLASSES[i], i == 11 ? -1 : 2));
        check("newInstance of rows", i -> Array.newInstance(long.class, 2, INTS[i] % 5));
        check("newInstance of other rows", i -> {
            int[] lengths = {3, 1};
            if (i >= USUAL) lengths[0] = INTS[i] % 5;
            return Array.newInstance(String.class, lengths);
        });
        check("getLength", i -> Array.getLength(THINGS[i < USUAL ? 2 : i]));
        check("copyOf", i -> Arrays.copyOfRange(TEXTS, i / 2, INTS[i] % 50 + 2));
        check("mismatch", i -> {
            long[] other = LONGS.clone();
            other[i] ^= i % 3;
            byte[] bytes = new byte[20 + i];
            Arrays.fill(bytes, (byte) INTS[i]);
            return Arrays.mismatch(LONGS, other) + " " + Arrays.equals(bytes, new byte[20 + i]);
        });
    }

    static void strings() {
        check("compare", i -> TEXTS[i].equals(TEXTS[next(i)]) + " " + TEXTS[i].compareTo(TEXTS[next(i)]));
        check("search", i -> TEXTS[i].indexOf('p', INTS[i]) + " " + TEXTS[1].indexOf(TEXTS[i], INTS[next(i)] - 3));
        check("convert", i -> {
            char[] chars = new char[24];
            TEXTS[i].getChars(0, TEXTS[i].length(), chars, i == 11 ? 22 : 1);
            String text = new StringBuilder(new String(chars)).append(TEXTS[next(i)]).reverse().toString();
            return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8) + text.substring(3, 20).hashCode();
        });
        // Few letters make for near misses at every distance from the ends.
        Random random = new Random(2);
        check("long texts", i -> {
            String text = text(random, random.nextInt(140)), other = text(random, 1 + random.nextInt(5));
            String twin = text.substring(0, random.nextInt(text.length() + 1)) + other;
            char[] chars = text.toCharArray(), others = twin.toCharArray();
            return new Object[] {text.compareTo(twin), text.equals(twin), text.equals(new String(chars)), text.hashCode(),
                text.indexOf(other, i - 2), text.indexOf(other.charAt(0), i), text.indexOf(-1), Arrays.mismatch(chars, others),
                text.getBytes(StandardCharsets.ISO_8859_1), text.getBytes(StandardCharsets.UTF_8),
                StandardCharsets.ISO_8859_1.encode(CharBuffer.wrap(chars)).hashCode(),
                StandardCharsets.US_ASCII.encode(CharBuffer.wrap(chars)).hashCode()};
        });
    }

    static String text(Random random, int length) {
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) chars[i] = "aab".charAt(random.nextInt(3));
        if (length > 0) chars[random.nextInt(length)] = "a\u00e1\u6161".charAt(random.nextInt(3));
        return new String(chars);
    }

    static class Sheep implements Cloneable {
        final long age;
        byte legs = 4;
        volatile Object name;

        Sheep(int i) {
            age = LONGS[i];
            name = TEXTS[i];
        }

        Sheep copy() throws CloneNotSupportedException {
            return (Sheep) clone();
        }

        @Override
        public String toString() {
            return getClass().getName() + age + legs + name;
        }
    }

    static final class Ram extends Sheep {
        double horns = 2.5;

        Ram(int i) {
            super(i);
        }

        @Override
        public String toString() {
            return super.toString() + horns;
        }
    }

    static class Goat {
        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static final class TameGoat extends Goat implements Cloneable {}

    static void copies() {
        check("known clone", i -> new Ram(i).copy());
        Sheep[] flock = {new Sheep(1), new Ram(2), new Sheep(3) {}};
        check("any clone", i -> flock[i % 3].copy());
        check("refused clone", i -> (i < USUAL ? new TameGoat() : new Goat()).copy().getClass());
        check("modifiers", i -> CLASSES[i].getModifiers() + " " + Ram.class.getModifiers() + Goat[].class.getModifiers());
        check("exact product", i -> Math.multiplyExact(LONGS[i], i < USUAL ? -7 : LONGS[next(i)]));
        ByteBuffer direct = ByteBuffer.allocateDirect(40);
        check("bulk", i -> direct.put(i, TEXTS[1].getBytes(), 1, 20 - i).put(3, direct, i, 9).hashCode());
    }

    long count;
    static Object shared;
    static final VarHandle COUNT;
    static final VarHandle SHARED;
    static final VarHandle VIEW = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, -1));
    static final MethodHandle THROUGH_SITE = SITE.dynamicInvoker();
    static final MethodHandle LENGTH;
    static final MethodHandle[] HANDLES;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            COUNT = lookup.findVarHandle(Intrinsics.class, "count", long.class);
            SHARED = lookup.findStaticVarHandle(Intrinsics.class, "shared", Object.class);
            MethodType toInt = MethodType.methodType(int.class);
            LENGTH = MethodHandles.filterReturnValue(lookup.findVirtual(CharSequence.class, "length", toInt),
                    lookup.findStatic(Integer.class, "bitCount", toInt.appendParameterTypes(int.class)));
            HANDLES = new MethodHandle[] {
                LENGTH.asType(toInt.appendParameterTypes(String.class)), lookup.findVirtual(String.class, "hashCode", toInt)};
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void memory() {
        check("atomics", i -> {
            AtomicLong number = new AtomicLong(LONGS[i]);
            AtomicReference<Object> reference = new AtomicReference<>(TEXTS[i]);
            AtomicIntegerArray array = new AtomicIntegerArray(6);
            array.lazySet(INTS[i], 7);
            return "" + number.getAndAdd(3) + number.compareAndExchange(4, 9) + number.getAndSet(1) + array.incrementAndGet(1)
                + reference.compareAndSet(TEXTS[0], "new") + reference.getAndSet(null) + array;
        });
        check("var handles", i -> {
            Intrinsics holder = i == 7 ? null : new Intrinsics();
            COUNT.setRelease(holder, LONGS[i]);
            SHARED.setVolatile(new int[] {i});
            byte[] bytes = new byte[9];
            VIEW.set(bytes, INTS[i], 0x01020384);
            return new Object[] {(long) COUNT.getAndAdd(holder, 2L), holder.count, SHARED.getAcquire(), bytes};
        });
        ByteBuffer direct = ByteBuffer.allocateDirect(16);
        check("buffers", i -> direct.putLong(INTS[i], LONGS[i]).getShort(3) + direct.getDouble(1));
        check("call site", i -> {
            if (i >= USUAL) SITE.setTarget(MethodHandles.constant(int.class, i));
            return (int) THROUGH_SITE.invokeExact();
        });
        check("handles", i -> (int) LENGTH.invokeExact((CharSequence) TEXTS[i]) + (int) HANDLES[i % 2].invokeExact(TEXTS[i]));
    }

    public static void main(String[] args) {
        numbers();
        objects();
        arrays();
        strings();
        memory();
        copies();
    }
}
