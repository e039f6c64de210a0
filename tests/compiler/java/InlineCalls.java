// RUN: %jit dump-after=replace-allocations | FileCheck %s
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.util.function.IntUnaryOperator;

/** Which calls are left when inlining is over. The methods become hot in the order of their calls. */
public class InlineCalls {
    abstract static class Shape {
        abstract int corners();

        int edges() {
            return 41;
        }
    }

    static class Triangle extends Shape {
        int corners() {
            return 3;
        }
    }

    static class Square extends Shape {
        int corners() {
            return 4;
        }
    }

    static class Pentagon extends Shape {
        int corners() {
            return 5;
        }
    }

    static class Hexagon extends Shape {
        int corners() {
            return 6;
        }
    }

    static final Shape[] SHAPES = {new Triangle(), new Square(), new Pentagon(), new Hexagon()};
    static final MethodHandle SUM;
    static final MethodHandle THROUGH_SITE;
    static final VarHandle COUNT;
    int count;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodHandle sum = lookup.findStatic(Integer.class, "sum", MethodType.methodType(int.class, int.class, int.class));
            SUM = MethodHandles.insertArguments(sum, 1, 77);
            THROUGH_SITE = new MutableCallSite(SUM).dynamicInvoker();
            COUNT = lookup.findVarHandle(InlineCalls.class, "count", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    // CHECK-LABEL: func {{.*}}testNeverOverridden
    // CHECK-NOT:   {{invoke[.]|load_class}}
    // CHECK:       return 41
    static int testNeverOverridden(Shape shape) {
        return shape.edges();
    }

    // CHECK-LABEL: func {{.*}}testMonomorphic
    // CHECK:       compare.eq {{.*}}Square
    // CHECK:       guard.receiver_type
    // CHECK-NOT:   invoke.
    // CHECK:       return 4
    static int testMonomorphic(Shape shape) {
        return shape.corners();
    }

    // CHECK-LABEL: func {{.*}}testBimorphic
    // CHECK:       branch
    // CHECK:       guard.receiver_type
    // CHECK-NOT:   invoke.
    // CHECK:       {{^[}]}}
    static int testBimorphic(Shape shape) {
        return shape.corners();
    }

    // CHECK-LABEL: func {{.*}}testMegamorphic
    // CHECK-NOT:   load_class
    // CHECK:       invoke.virtual
    static int testMegamorphic(Shape shape) {
        return shape.corners();
    }

    static int twice(IntUnaryOperator step, int n) {
        return step.applyAsInt(step.applyAsInt(n));
    }

    // CHECK-LABEL: func {{.*}}testLambdas
    // CHECK-NOT:   {{invoke[.]|new_instance}}
    // CHECK:       {{^[}]}}
    static int testLambdas(int n) {
        return twice(x -> x + n, 1) + twice(x -> x * n, 2) + twice(x -> x ^ n, 3) + twice(x -> x | n, 4);
    }

    // CHECK-LABEL: func {{.*}}testMethodHandle
    // CHECK-NOT:   {{invoke[.]|call }}
    // CHECK:       add %{{[0-9]+}}, 77
    static int testMethodHandle(int n) throws Throwable {
        return (int) SUM.invokeExact(n);
    }

    // CHECK-LABEL: func {{.*}}testMutableCallSite
    // CHECK:       guard.call_target
    // CHECK-NOT:   {{invoke[.]|call }}
    // CHECK:       add %{{[0-9]+}}, 77
    static int testMutableCallSite(int n) throws Throwable {
        return (int) THROUGH_SITE.invokeExact(n);
    }

    // CHECK-LABEL: func {{.*}}testVarHandle
    // CHECK-NOT:   {{invoke[.]|call }}
    // CHECK:       fetch_add{{.*}}InlineCalls.count
    int testVarHandle() {
        return (int) COUNT.getAndAdd(this, 1);
    }

    // CHECK-LABEL: func {{.*}}testIntrinsics
    // CHECK-NOT:   invoke.
    // CHECK:       array_copy
    // CHECK-NOT:   invoke.
    // CHECK:       leading_zeros
    static int testIntrinsics(int[] array, int n) {
        System.arraycopy(array, 0, array, 1, array.length - 1);
        return Integer.numberOfLeadingZeros(n);
    }

    static int depth(int n) {
        return n == 0 ? 0 : depth(n - 1) + 1;
    }

    // CHECK-LABEL: func {{.*}}testRecursion
    // CHECK:       invoke.static {{.*}}depth
    // CHECK-NOT:   invoke.
    // CHECK:       {{^[}]}}
    static int testRecursion(int n) {
        return depth(n);
    }

    public static void main(String[] args) throws Throwable {
        InlineCalls self = new InlineCalls();
        for (int i = 0; i < 1500; i++) {
            testNeverOverridden(SHAPES[i % 4]);
            testMonomorphic(SHAPES[1]);
            testBimorphic(SHAPES[i % 2]);
            testMegamorphic(SHAPES[i % 4]);
            testLambdas(i);
            testMethodHandle(i);
            testMutableCallSite(i);
            self.testVarHandle();
            testIntrinsics(new int[3], i);
            testRecursion(i % 5);
        }
    }
}
