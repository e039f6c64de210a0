import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.*;
import java.util.function.Function;

/** Method handles of every kind, their combinators, call sites and VarHandles. */
public class MethodHandleKinds {
    interface Action { Object run() throws Throwable; }
    interface Greeter {
        default String greet() { return "default " + hidden(); }
        private String hidden() { return "hidden"; }
        int count();
    }
    abstract static class Animal implements Greeter {
        String sound() { return "..."; }
        abstract void move();
        final String kind() { return "animal"; }
    }
    static class Dog extends Animal {
        static long total = 5;
        static String label = "dog";
        volatile double weight;
        byte small;
        final int legs = Integer.parseInt("4");
        Dog(double weight) { this.weight = weight; }
        @Override String sound() { return "woof"; }
        @Override public int count() { return 1; }
        @Override void move() {}
        static Lookup access() { return lookup(); }
    }
    static class Lazy {
        static { System.out.println("Lazy initialized"); }
        static int value() { return 7; }
    }

    static final Lookup LOOKUP = lookup();
    static final MethodType TEXT = methodType(String.class);
    static final MutableCallSite SITE = new MutableCallSite(constant(int.class, 1));
    static final MethodHandle THROUGH_SITE = SITE.dynamicInvoker();

    static void show(String label, Action action) {
        try {
            System.out.println(label + ": " + action.run());
        } catch (Throwable e) {
            System.out.println(label + ": " + e.getClass().getName());
        }
    }

    static void call(String label, Action find, Object... arguments) {
        show(label, () -> {
            MethodHandle handle = (MethodHandle) find.run();
            return LOOKUP.revealDirect(handle) + " -> " + handle.invokeWithArguments(arguments);
        });
    }

    static void direct() throws Throwable {
        Dog dog = new Dog(2.5);
        call("virtual", () -> LOOKUP.findVirtual(Animal.class, "sound", TEXT), dog);
        call("final", () -> LOOKUP.findVirtual(Dog.class, "kind", TEXT), dog);
        call("interface", () -> LOOKUP.findVirtual(Greeter.class, "count", methodType(int.class)), dog);
        call("default through class", () -> LOOKUP.findVirtual(Dog.class, "greet", TEXT), dog);
        call("abstract through class", () -> LOOKUP.findVirtual(Animal.class, "count", methodType(int.class)), dog);
        call("private of interface", () -> LOOKUP.findVirtual(Greeter.class, "hidden", TEXT), dog);
        call("Object through interface", () -> LOOKUP.findVirtual(Greeter.class, "equals", methodType(boolean.class, Object.class)), dog, dog);
        call("unreflect", () -> LOOKUP.unreflect(Greeter.class.getMethod("greet")), dog);
        call("getter", () -> LOOKUP.findGetter(Dog.class, "weight", double.class), dog);
        call("static setter", () -> LOOKUP.findStaticSetter(Dog.class, "total", long.class), 1L << 40);
        call("static getter", () -> LOOKUP.unreflectGetter(Dog.class.getDeclaredField("total")));
        call("null receiver", () -> LOOKUP.findVirtual(Dog.class, "kind", TEXT), (Object) null);
        show("special", () -> (String) Dog.access().findSpecial(Animal.class, "sound", TEXT, Dog.class).invokeExact(dog));
        show("constructor", () -> ((Dog) LOOKUP.findConstructor(Dog.class, methodType(void.class, double.class)).invoke(3)).weight);
        show("clone", () -> ((int[]) publicLookup().findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[2])).length);
        show("caller sensitive", () -> LOOKUP.findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("MethodHandleKinds"));
        MethodHandle lazy = LOOKUP.findStatic(Lazy.class, "value", methodType(int.class));
        System.out.println("found");
        show("lazy", () -> (int) lazy.invokeExact());
        show("inexact", () -> (long) lazy.invokeExact());
        show("missing", () -> LOOKUP.findVirtual(Dog.class, "meow", TEXT));
        show("missing field", () -> LOOKUP.findGetter(Dog.class, "weight", float.class));
        show("not static", () -> LOOKUP.findStatic(Dog.class, "sound", TEXT));
        show("not an instance field", () -> LOOKUP.findGetter(Dog.class, "total", long.class));
        show("private", () -> LOOKUP.findGetter(String.class, "value", byte[].class));
        show("final setter", () -> LOOKUP.findSetter(Dog.class, "legs", int.class));
        show("inherited constructor", () -> LOOKUP.findConstructor(Dog.class, methodType(void.class)));
        show("special abstract", () -> Dog.access().findSpecial(Animal.class, "move", methodType(void.class), Dog.class));
    }

    static String mix(int a, long b, float c, double d, String e) { return a + " " + b + " " + c + " " + d + " " + e; }
    static long step(long sum, int i) { return sum + i; }
    static int readSite() throws Throwable { return (int) THROUGH_SITE.invokeExact(); }

    @SuppressWarnings("unchecked")
    static void combinators() throws Throwable {
        MethodHandle mix = LOOKUP.findStatic(MethodHandleKinds.class, "mix",
                methodType(String.class, int.class, long.class, float.class, double.class, String.class));
        MethodHandle parse = LOOKUP.findStatic(Integer.class, "parseInt", methodType(int.class, String.class));
        MethodHandle step = LOOKUP.findStatic(MethodHandleKinds.class, "step", methodType(long.class, long.class, int.class));
        show("convert", () -> mix.invoke('a', (Integer) 2, 3L, 4f, (Object) "e"));
        show("bind and filter", () -> filterArguments(insertArguments(mix, 1, 2L, 3f, 4d), 0, parse).invoke("1", "e"));
        show("spread", () -> mix.asSpreader(Object[].class, 5).invoke(new Object[] {1, 2L, 3f, 4d, null}));
        show("varargs", () -> LOOKUP.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke(1, 2.0, "c"));
        show("catch", () -> catchException(parse, NumberFormatException.class, empty(methodType(int.class, Exception.class))).invoke("x"));
        show("loop", () -> countedLoop(constant(int.class, 1000), null, step).invoke());
        show("invoker", () -> exactInvoker(parse.type()).invoke(parse, "12"));
        show("metafactory", () -> ((Function<String, Integer>) LambdaMetafactory.metafactory(LOOKUP, "apply", methodType(Function.class),
                methodType(Object.class, Object.class), parse, methodType(Integer.class, String.class)).getTarget().invoke()).apply("34"));
        long sum = 0;
        for (int i = 0; i < 30_000; i++) {
            if (i % 10_000 == 9_999) SITE.setTarget(constant(int.class, i));
            sum = (long) step.invokeExact(sum, readSite());
        }
        System.out.println(sum);
        SwitchPoint point = new SwitchPoint();
        MethodHandle guarded = point.guardWithTest(constant(String.class, "valid"), constant(String.class, "invalid"));
        show("before", () -> guarded.invoke());
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        show("after", () -> guarded.invoke());
    }

    static void variables() throws Throwable {
        Dog dog = new Dog(1);
        VarHandle weight = LOOKUP.findVarHandle(Dog.class, "weight", double.class);
        VarHandle small = LOOKUP.findVarHandle(Dog.class, "small", byte.class);
        VarHandle label = LOOKUP.findStaticVarHandle(Dog.class, "label", String.class);
        VarHandle element = arrayElementVarHandle(Number[].class);
        show("double", () -> weight.compareAndSet(dog, 1.0, 2.0) + " " + weight.getAndAdd(dog, 1) + " " + dog.weight);
        show("byte", () -> (byte) small.getAndBitwiseOr(dog, (byte) 0x80) + " " + (int) small.getAcquire(dog));
        show("static", () -> label.getAndSet("hound") + " " + Dog.label);
        show("static long", () -> LOOKUP.findStaticVarHandle(Dog.class, "total", long.class).getAndAdd(1) + " " + Dog.total);
        show("described", () -> label.describeConstable().get() + " " + weight.describeConstable().get());
        show("store check", () -> { element.setVolatile(new Integer[1], 0, 1L); return null; });
        show("bounds", () -> element.get(new Integer[1], 1));
        show("view", () -> byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN).get(new byte[] {0, 1, 2, 3, 4}, 1));
        show("read only", () -> { LOOKUP.findVarHandle(Dog.class, "legs", int.class).set(dog, 3); return null; });
        show("as handle", () -> weight.toMethodHandle(VarHandle.AccessMode.GET).invoke(dog));
    }

    public static void main(String[] args) throws Throwable {
        direct();
        combinators();
        variables();
    }
}
