// RUN: %jit compiler-backend=quick dump-after=build | FileCheck %s

/** The quick tier guards what the profile is unanimous about, and goes on counting the rest. */
public class QuickTier {
    interface Shape {
        int sides(int scale);
    }

    static class Triangle implements Shape {
        public int sides(int scale) {
            return scale < 0 ? 0 : 3 * scale;
        }
    }

    static class Square implements Shape {
        public int sides(int scale) {
            return scale < 0 ? 0 : 4 * scale;
        }
    }

    // CHECK-LABEL: func {{.*}}testOneWay
    // CHECK:       guard.unreached
    // CHECK-NOT:   mul
    // CHECK:       return
    static int testOneWay(int n) {
        return n < 0 ? n * n : n;
    }

    // CHECK-LABEL: func {{.*}}testOneReceiver
    // CHECK:       guard.receiver_type
    // CHECK-NOT:   call_leaf
    // CHECK:       invoke.direct {{.*}}Triangle.sides
    static int testOneReceiver(Shape shape) {
        return shape.sides(1);
    }

    // CHECK-LABEL: func {{.*}}testTwoReceivers
    // CHECK-NOT:   guard.receiver_type
    // CHECK-DAG:   call_leaf
    // CHECK-DAG:   invoke.interface
    static int testTwoReceivers(Shape shape) {
        return shape.sides(1);
    }

    public static void main(String[] args) {
        Shape[] shapes = {new Triangle(), new Square()};
        for (int i = 0; i < 2000; i++) {
            testOneWay(i);
            testOneReceiver(shapes[0]);
            testTwoReceivers(shapes[i % 2]);
        }
    }
}
