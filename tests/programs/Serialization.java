import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** Object streams, which lean on reflection's modifiers, generated constructors and method handles. */
public class Serialization {
    static class Ancestor {
        String origin = "constructed";
    }

    /** Its serialVersionUID is a hash of every modifier and member that reflection reports. */
    protected static class Node extends Ancestor implements Serializable, Cloneable {
        static final long[] TABLE = {1};
        private final double weight;
        transient int scratch = 9;
        volatile Node next;

        private Node(double weight) {
            this.weight = weight;
            origin = "changed";
        }

        synchronized void link(Node... nodes) { next = nodes[0]; }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            scratch += 1;
        }
    }

    record Range(long low, char high, List<Thread.State> states) implements Serializable {
        Range {
            System.out.println("validated " + low);
        }
    }

    record Answer(String text) implements InvocationHandler, Serializable {
        @Override public Object invoke(Object proxy, Method method, Object[] arguments) { return text; }
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T object) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(object); }
        System.out.println(bytes.size() + " bytes, hash " + Arrays.hashCode(bytes.toByteArray()));
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        Node node = new Node(-1.5);
        node.link(node);
        Node twin = copy(node);
        System.out.println(twin.weight + " " + twin.origin + " " + twin.scratch + " " + (twin.next == twin));
        System.out.println(ObjectStreamClass.lookup(Node[][].class));
        System.out.println(copy(new Range(1L << 40, 'z', List.of(Thread.State.NEW))));
        System.out.println(copy(Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, new Answer("proxy"))));
        System.out.println(copy(Map.Entry.<String, Integer>comparingByKey()).compare(Map.entry("a", 2), Map.entry("b", 1)));
    }
}
