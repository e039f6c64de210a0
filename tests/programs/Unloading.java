// Each way to keep a class loaded does, and nothing else does. Between the steps other classes take the freed memory.
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Exchanger;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.function.IntSupplier;
import sun.misc.Unsafe;

public class Unloading {
  public interface Shape {
    int sides();
  }

  /** Only throw-away loaders load these. The first two are of one size, so that each can take the other's address. */
  public static class Triangle implements Shape {
    public int sides() { return 3; }
  }

  public static class Pentagon implements Shape {
    public int sides() { return 5; }
  }

  public static class Derived extends Triangle {}

  public static class Plugin implements IntSupplier, Runnable {
    public static final Plugin SOLE = new Plugin();
    public static int counter = 41;

    public static int answer() { return counter + 1; }

    public int getAsInt() { return answer(); }

    public static IntSupplier lambda() { return () -> answer(); }

    public static Throwable trouble() { return new Error(); }

    public static Object frame() { return StackWalker.getInstance().walk(frames -> frames.findFirst().get()); }

    public static int sidesOf(Triangle triangle) { return triangle.sides(); }

    /** From here on only the frame refers to the class. */
    public void run() { linger(); }

    public static void linger() {
      meet(null);
      meet(null);
      meet(answer());
    }
  }

  public static class Caller implements IntSupplier {
    public int getAsInt() { return Plugin.sidesOf(new Triangle()); }
  }

  public static class Label {
    @Override
    public String toString() { return "label " + getClass().isHidden(); }
  }

  public static class Phoenix implements IntSupplier {
    public int getAsInt() { return 42; }

    @Override
    @SuppressWarnings("deprecation")
    protected void finalize() { meet(this); }
  }

  /** Defines the classes that it is given, and leaves the others to its parent. */
  static class Loader extends ClassLoader {
    final List<String> own;
    ClassLoader delegate;

    Loader(ClassLoader delegate, String... own) {
      this.delegate = delegate;
      this.own = Arrays.asList(own);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) return loaded;
      String simple = name.substring(name.indexOf('$') + 1);
      if (!own.contains(simple)) return delegate.loadClass(name);
      byte[] bytes = bytesOf(simple);
      return defineClass(name, bytes, 0, bytes.length);
    }
  }

  interface Step<T, R> {
    R apply(T value) throws Throwable;
  }

  static final ClassLoader APPLICATION = Unloading.class.getClassLoader();
  static final Lookup LOOKUP = MethodHandles.lookup();
  static final Exchanger<Object> MEETING = new Exchanger<>();
  static final MutableCallSite SITE = new MutableCallSite(MethodType.methodType(int.class));
  static final MethodHandle THROUGH_SITE = SITE.dynamicInvoker();
  static final int HOT = 30_000;

  static Object held;

  public static Object meet(Object gift) {
    try {
      return MEETING.exchange(gift);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static byte[] bytesOf(String simpleName) {
    try (InputStream in = APPLICATION.getResourceAsStream("Unloading$" + simpleName + ".class")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Class<?> load(ClassLoader loader, String simpleName) throws ClassNotFoundException {
    return Class.forName("Unloading$" + simpleName, true, loader);
  }

  static Class<?> fresh(String simpleName) throws ClassNotFoundException {
    return load(new Loader(APPLICATION, simpleName), simpleName);
  }

  @SuppressWarnings("unchecked")
  static <T> T make(Class<?> type) throws ReflectiveOperationException {
    return (T) type.getConstructor().newInstance();
  }

  /** Compiled code that is running keeps what it names, so all that touches a class runs on a thread that ends. */
  static <T, R> R apart(Step<T, R> step, T argument) throws Exception {
    FutureTask<R> task = new FutureTask<>(() -> {
      try {
        return step.apply(argument);
      } catch (Throwable e) {
        throw new AssertionError(e);
      }
    });
    Thread thread = new Thread(task);
    thread.start();
    thread.join();
    return task.get();
  }

  static boolean isGone(Reference<?> reference) throws Exception {
    System.gc();
    apart(none -> make(fresh("Pentagon")), null);
    return reference.refersTo(null);
  }

  /** `hold` gives an object that should keep the class, and `use` works with the class through that alone. */
  @SuppressWarnings("unchecked")
  static <T> void keeps(String what, String name, Step<Class<?>, T> hold, Step<T, Object> use) throws Exception {
    Reference<?> loader = apart(none -> {
      Class<?> type = fresh(name);
      held = hold.apply(type);
      return new WeakReference<>(type.getClassLoader());
    }, null);
    boolean kept = !isGone(loader);
    Object result = apart(none -> use.apply((T) held), null);
    held = null;
    System.out.println(what + ": kept " + kept + ", gave " + result + ", then gone " + isGone(loader));
  }

  static void keepers() throws Exception {
    keeps("instance", "Plugin", Unloading::<IntSupplier>make, IntSupplier::getAsInt);
    keeps("mirror", "Plugin", type -> type, type -> type.getMethod("answer").invoke(null));
    keeps("loader", "Plugin", Class::getClassLoader, loader -> load(loader, "Plugin").getField("counter").get(null));
    keeps("module", "Plugin", Class::getModule, module -> load(module.getClassLoader(), "Plugin").getName());
    keeps("empty array", "Plugin", type -> Array.newInstance(type, 0, 0), array -> array.getClass().getName());
    keeps("lambda", "Plugin", type -> (IntSupplier) type.getMethod("lambda").invoke(null), IntSupplier::getAsInt);
    keeps("field", "Plugin", type -> type.getField("counter"), field -> field.get(null));
    keeps("backtrace", "Plugin", type -> (Throwable) type.getMethod("trouble").invoke(null),
        trouble -> trouble.getStackTrace()[0].getMethodName());
    keeps("stack frame", "Plugin", type -> (StackWalker.StackFrame) type.getMethod("frame").invoke(null),
        StackWalker.StackFrame::getMethodName);
    keeps("method handle", "Plugin", type -> LOOKUP.findStatic(type, "answer", SITE.type()),
        handle -> (int) handle.invokeExact());
    keeps("getter", "Plugin", type -> LOOKUP.findStaticGetter(type, "counter", int.class),
        handle -> (int) handle.invokeExact());
    keeps("VarHandle", "Plugin", type -> LOOKUP.findStaticVarHandle(type, "counter", int.class),
        (VarHandle handle) -> (int) handle.getAndAdd(1) + (int) handle.get());
    keeps("subclass", "Triangle", type -> {
      Loader child = new Loader(type.getClassLoader(), "Derived");
      Shape derived = make(load(child, "Derived"));
      child.delegate = APPLICATION;
      return derived;
    }, Shape::sides);
    keeps("initiating loader", "Triangle", type -> {
      Loader other = new Loader(type.getClassLoader());
      load(other, "Triangle");
      other.delegate = APPLICATION;
      return other;
    }, other -> Unloading.<Shape>make(load(other, "Triangle")).sides());
    keeps("proxy", "Shape",
        type -> Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (p, m, a) -> 7),
        Object::hashCode);
  }

  static void frame() throws Exception {
    Reference<?> loader = apart(none -> {
      Class<?> type = fresh("Plugin");
      held = make(type);
      return new WeakReference<>(type.getClassLoader());
    }, null);
    Thread thread = new Thread(() -> ((Runnable) held).run());
    thread.start();
    meet(null);
    held = null;
    boolean kept = !isGone(loader);
    meet(null);
    Object result = meet(null);
    thread.join();
    System.out.println("frame: kept " + kept + ", gave " + result + ", then gone " + isGone(loader));
  }

  static void finalizer() throws Exception {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    Reference<?> loader = apart(none -> new PhantomReference<>(make(fresh("Phoenix")).getClass(), queue), null);
    boolean kept = !isGone(loader);
    int result = apart(none -> ((IntSupplier) meet(null)).getAsInt(), null);
    while (queue.remove(10) != loader) System.gc();
    System.out.println("finalizer: kept " + kept + ", gave " + result + ", then gone");
  }

  static void unsafe() throws Exception {
    Field field = Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    Unsafe unsafe = (Unsafe) field.get(null);
    long offset = apart(none -> {
      Field counter = fresh("Plugin").getField("counter");
      held = unsafe.staticFieldBase(counter);
      return unsafe.staticFieldOffset(counter);
    }, null);
    isGone(new WeakReference<>(null));
    System.out.println("Unsafe: gave " + unsafe.getInt(held, offset));
  }

  static int sidesOf(Shape shape) { return shape instanceof Cloneable ? 0 : shape.sides() + shape.hashCode() * 0; }

  static int callSite() throws Throwable { return (int) THROUGH_SITE.invokeExact(); }

  /** Inline caches, profiles, assumptions and compiled code of this class come to name the other. */
  static void hotCallers() throws Exception {
    for (String name : List.of("Triangle", "Pentagon", "Triangle", "Pentagon")) {
      int[] sum = {0};
      Reference<?> loader = apart(none -> {
        Shape shape = make(fresh(name));
        for (int i = 0; i < HOT; i++) sum[0] += sidesOf(shape);
        return new WeakReference<>(shape.getClass().getClassLoader());
      }, null);
      System.gc();
      System.out.println("hot call: " + sum[0] / HOT + ", gone " + loader.refersTo(null));
    }
    for (int round = 0; round < 2; round++) {
      int[] sum = {0};
      Reference<?> loader = apart(none -> {
        Class<?> type = fresh("Plugin");
        SITE.setTarget(LOOKUP.findVirtual(IntSupplier.class, "getAsInt", SITE.type())
            .bindTo(type.getField("SOLE").get(null)));
        for (int i = 0; i < HOT; i++) sum[0] += callSite();
        SITE.setTarget(MethodHandles.constant(int.class, 1));
        return new WeakReference<>(type.getClassLoader());
      }, null);
      System.out.println("call site: " + sum[0] / HOT + ", gone " + isGone(loader)
          + ", then " + apart(none -> callSite(), null));
    }
  }

  /** A dead loader's promise to agree with a live one binds no later loader, which may have the same address. */
  static void constraints() throws Exception {
    ClassLoader library = new Loader(APPLICATION, "Plugin", "Triangle");
    for (boolean agrees : new boolean[] {true, false, true}) {
      Object[] result = {null};
      Reference<?> loader = apart(none -> {
        Loader user = agrees ? new Loader(library, "Caller") : new Loader(library, "Caller", "Triangle");
        try {
          result[0] = Unloading.<IntSupplier>make(load(user, "Caller")).getAsInt();
        } catch (LinkageError e) {
          result[0] = e.getClass().getName();
        }
        return new WeakReference<>(user);
      }, null);
      System.out.println("constraint: " + result[0] + ", gone " + isGone(loader));
    }
  }

  static void hidden(String what, Step<Class<?>, Object> hold, Lookup.ClassOption... options) throws Exception {
    Reference<?> type = apart(none -> {
      Class<?> defined = LOOKUP.defineHiddenClass(bytesOf("Label"), false, options).lookupClass();
      held = hold.apply(defined);
      return new WeakReference<>(defined);
    }, null);
    boolean kept = !isGone(type);
    held = null;
    System.out.println("hidden, " + what + ": kept " + kept + ", then gone " + isGone(type));
  }

  /** Collections, compilations and definitions overlap. */
  static void race() throws Exception {
    SynchronousQueue<Integer> sums = new SynchronousQueue<>();
    for (String name : List.of("Triangle", "Pentagon", "Triangle")) {
      new Thread(new FutureTask<>(() -> {
        int sum = 0;
        try {
          for (int round = 0; round < 10; round++) {
            Shape shape = make(fresh(name));
            for (int i = 0; i < 2000; i++) sum += sidesOf(shape);
            if (round % 2 == 0) System.gc();
          }
        } finally {
          sums.put(sum);
        }
        return null;
      })).start();
    }
    System.out.println("race: " + (sums.take() + sums.take() + sums.take()));
  }

  public static void main(String[] args) throws Exception {
    hotCallers();
    keepers();
    frame();
    finalizer();
    unsafe();
    constraints();
    hidden("nothing", type -> null);
    hidden("nestmate", type -> null, Lookup.ClassOption.NESTMATE);
    hidden("strong", type -> null, Lookup.ClassOption.STRONG);
    hidden("instance", Unloading::make);
    hidden("call site", type -> make(type).toString());
    hidden("array", type -> Array.newInstance(type, 0));
    race();
  }
}
