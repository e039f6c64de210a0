// RUN: %jit dump-after=lower | FileCheck %s
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.TreeSet;

/** What Java's operations expand to. The methods become hot in the order of their calls. */
public class LowerJava {
    static Object shared;
    Object link;

    // CHECK-LABEL: func {{.*}}testNewInstance
    // CHECK:       [[TOP:%[0-9]+]] = load.i32 {{.*}}alias=vm
    // CHECK-NEXT:  [[END:%[0-9]+]] = add [[TOP]], 16
    // CHECK:       compare.ugt [[END]]
    // CHECK-DAG:   object_at
    // CHECK-DAG:   call_runtime {{.*}}LowerJava
    // CHECK-NOT:   cards
    // CHECK:       return
    static Object testNewInstance(Object next) {
        LowerJava fresh = new LowerJava();
        fresh.link = next;
        return fresh;
    }

    // CHECK-LABEL: func {{.*}}testNewArray
    // CHECK:       guard.negative_size
    // CHECK:       compare.ugt %{{[0-9]+}}, 32768
    // CHECK:       and %{{[0-9]+}}, -8
    static long[] testNewArray(int length) {
        return new long[length];
    }

    // CHECK-LABEL: func {{.*}}testCardMark
    // CHECK:       store.ref
    // CHECK:       [[CARD:%[0-9]+]] = ushr %{{[0-9]+}}, 9
    // CHECK-NEXT:  store.u8 @cards, 1, [[CARD]]
    void testCardMark(Object next) {
        link = next;
    }

    // CHECK-LABEL: func {{.*}}testNoCardMark
    // CHECK-NOT:   cards
    // CHECK:       return
    void testNoCardMark(Object next) {
        link = null;
        shared = next;
    }

    // CHECK-LABEL: func {{.*}}testFinalClass
    // CHECK:       [[CLASS:%[0-9]+]] = load.meta
    // CHECK-NEXT:  compare.eq [[CLASS]], {{.*}}String
    static boolean testFinalClass(Object object) {
        return object instanceof String;
    }

    // CHECK-LABEL: func {{.*}}testDisplay
    // CHECK:       [[CLASS:%[0-9]+]] = load.meta
    // CHECK-NEXT:  [[SUPER:%[0-9]+]] = load.meta [[CLASS]]
    // CHECK-NEXT:  compare.eq [[SUPER]], {{.*}}AbstractCollection
    // CHECK:       guard.class_cast
    static Object testDisplay(Object object) {
        return (java.util.AbstractCollection<?>) object;
    }

    // CHECK-LABEL: func {{.*}}testInterface
    // CHECK:       [[SLOT:%[0-9]+]] = and
    // CHECK-NEXT:  [[FOUND:%[0-9]+]] = load.meta %{{[0-9]+}}, [[SLOT]]
    // CHECK-NEXT:  compare.eq [[FOUND]], {{.*}}Set
    static boolean testInterface(Object object) {
        return object instanceof java.util.Set;
    }

    // CHECK-LABEL: func {{.*}}testArrayStore
    // CHECK:       compare.eq {{.*}}[Ljava.lang.Object;
    // CHECK:       call_leaf
    // CHECK:       guard.array_store
    static void testArrayStore(Object[] array, Object value) {
        array[0] = value;
    }

    // CHECK-LABEL: func {{.*}}testInterfaceCall
    // CHECK:       compare.eq {{.*}}Collection.size
    // CHECK:       call_runtime meta
    // CHECK:       call i32
    static int testInterfaceCall(Collection<?> collection) {
        return collection.size();
    }

    // CHECK-LABEL: func {{.*}}testLock
    // CHECK:       [[SELF:%[0-9]+]] = load.i32 {{.*}}alias=vm
    // CHECK:       compare_and_swap.i32 %{{[0-9]+}}, [[SELF]], 0
    // CHECK:       fence.release
    // CHECK-NEXT:  store.i32 %{{[0-9]+}}, 0 offset=4
    synchronized void testLock() {
        link = null;
    }

    // CHECK-LABEL: func {{.*}}testFloatRemainder
    // CHECK:       call_leaf f64 {{.*}}pure
    static double testFloatRemainder(double a, double b) {
        return a % b;
    }

    static class Initializing {
        static int count;

        static {
            // CHECK-LABEL: func {{.*}}testInitializing
            // CHECK:       [[STATE:%[0-9]+]] = load.u8 {{.*}}volatile
            // CHECK:       compare.ne [[STATE]], 3
            // CHECK:       call_runtime {{.*}}Initializing
            for (int i = 0; i < 1500; i++) testInitializing();
        }
    }

    static void testInitializing() {
        Initializing.count++;
    }

    public static void main(String[] args) {
        LowerJava self = new LowerJava();
        Collection<?>[] collections = {new ArrayList<>(), new ArrayDeque<>(), new HashSet<>(), new TreeSet<>()};
        for (int i = 0; i < 1500; i++) {
            Collection<?> collection = collections[i % 4];
            testNewInstance(self);
            testNewArray(i % 4);
            self.testCardMark(self);
            self.testNoCardMark(self);
            testFinalClass(collection);
            testDisplay(collection);
            testInterface(collection);
            testArrayStore(new Object[1], self);
            testInterfaceCall(collection);
            self.testLock();
            testFloatRemainder(i, 3);
        }
        Initializing.count++;
    }
}
