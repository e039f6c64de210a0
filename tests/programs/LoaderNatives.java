// OPTIONS: -ea:LoaderNatives$Checked -da:java.util...
// NOT AS DEX: it counts on the walls between modules.
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.security.AccessControlContext;
import java.security.AccessControlException;
import java.security.AccessController;
import java.security.Permissions;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.PropertyPermission;
import java.util.function.Supplier;

/** Defining and finding classes from Java, with their modules, assertion status and protection domains. */
@SuppressWarnings("removal")
public class LoaderNatives {
  public static class Plugin implements Supplier<String> {
    public String get() { return getClass().getClassLoader().getName() + " " + getClass().isHidden(); }
  }

  static class Checked {}

  static class Loader extends ClassLoader {
    Loader() { super("custom", null); }

    Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }

    boolean knows(String name) { return findLoadedClass(name) != null; }
  }

  interface Task {
    Object run() throws Exception;
  }

  static void show(Task task) {
    try {
      System.out.println(task.run());
    } catch (Exception | LinkageError e) {
      System.out.println(e.getClass().getName());
    }
  }

  static String call(Class<?> type) throws Exception {
    return ((Supplier<?>) type.getConstructor().newInstance()).get().toString();
  }

  static boolean mayRead() {
    try {
      AccessController.checkPermission(new PropertyPermission("java.version", "read"));
      return true;
    } catch (AccessControlException e) {
      return false;
    }
  }

  public static void main(String[] args) throws Exception {
    String name = "LoaderNatives$Plugin";
    byte[] bytes;
    try (InputStream in = LoaderNatives.class.getResourceAsStream(name + ".class")) {
      bytes = in.readAllBytes();
    }
    Loader loader = new Loader();
    show(() -> loader.knows(name));
    show(() -> loader.define("Other", bytes));
    show(() -> loader.define(name, java.util.Arrays.copyOf(bytes, 40)));
    show(() -> call(loader.define(name, bytes)));
    show(() -> loader.define(name, bytes));
    show(() -> loader.knows(name) + " " + (Class.forName(name, false, loader) == Plugin.class));
    show(() -> Class.forName("[[L" + name + ";", false, loader).getComponentType().getComponentType().getClassLoader() == loader);
    show(() -> Class.forName(name, false, null));
    show(() -> (Plugin) Class.forName(name, true, loader).getConstructor().newInstance());
    show(() -> call(MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass()));

    show(() -> String.class.getModule() + " " + java.sql.Date.class.getModule() + " " + String.class.getPackage());
    java.lang.reflect.Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (proxy, method, values) -> null);
    show(() -> java.util.Arrays.asList(Package.getPackages()).contains(String.class.getPackage()));
    show(() -> Class.forName("jdk.internal.misc.VM").getMethod("isBooted").invoke(null));
    try {
      MethodHandle.class.getMethod("invoke", Object[].class).invoke(MethodHandles.zero(int.class), (Object) null);
    } catch (InvocationTargetException e) {
      System.out.println(e.getCause().getClass().getName());
    }
    show(() -> Object.class.getResourceAsStream("Object.class").read());
    show(() -> Checked.class.desiredAssertionStatus() + " " + Plugin.class.desiredAssertionStatus());

    PrivilegedAction<Boolean> read = LoaderNatives::mayRead;
    AccessControlContext none = new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, new Permissions())});
    show(() -> mayRead() + " " + AccessController.doPrivileged(read, none) + " " + AccessController.doPrivileged(read, null));
    show(() -> AccessController.doPrivileged((PrivilegedAction<Boolean>) () -> AccessController.doPrivileged(read), none));
  }
}
