// RUN: %jit dump-after=build | FileCheck %s

/** What the builder makes of bytecode and its profile. The methods become hot in the order of their calls. */
public class BuildGraph {
    static final int[] TABLE = new int[7];
    static final RuntimeException FAILURE = new IllegalStateException();

    static class Unused {
        static int value = 1;
    }

    // CHECK-LABEL: func {{.*}}testFloatArray
    // CHECK:       guard.null_check
    // CHECK:       guard.bounds_check
    // CHECK:       load.f32
    // CHECK-NOT:   bitcast
    // CHECK:       store.f32
    static void testFloatArray(float[] values) {
        values[0] = values[1];
    }

    // CHECK-LABEL: func {{.*}}testUntypedConstants
    // CHECK:       phi f64
    // CHECK-NOT:   bitcast
    // CHECK:       return
    static double testUntypedConstants(int n, double x) {
        return (n % 2 == 0 ? 0 : x) + 1;
    }

    // CHECK-LABEL: func {{.*}}testNeverTaken
    // CHECK:       guard.unreached
    // CHECK-NOT:   mul
    // CHECK:       return
    static int testNeverTaken(int n) {
        return n < 0 ? n * n : n;
    }

    // CHECK-LABEL: func {{.*}}testDeadRegisters
    // CHECK:       compare.ne
    // CHECK-NEXT:  frame_state {{[_, ]+}}%1, %2 at=
    // CHECK-NEXT:  guard.zero_divisor
    static int testDeadRegisters(int unused, int a, int b) {
        return a / b;
    }

    // CHECK-LABEL: func {{.*}}testFailedCheck
    // CHECK-NOT:   guard.zero_divisor
    // CHECK:       call_runtime ref {{.*}}dispensable
    // CHECK-NOT:   catch
    // CHECK:       {{^[}]}}
    static int testFailedCheck(int n) {
        try {
            return 100 / (n % 4);
        } catch (ArithmeticException e) {
            return 0;
        }
    }

    // CHECK-LABEL: func {{.*}}testThrowBecomesJump
    // CHECK-NOT:   {{throw|call_runtime|catch}}
    // CHECK:       {{^[}]}}
    static int testThrowBecomesJump(int n) {
        try {
            if (n % 2 == 0) throw FAILURE;
            return 1;
        } catch (IllegalStateException e) {
            return 2;
        }
    }

    // CHECK-LABEL: func {{.*}}testUnusedHandler
    // CHECK:       invoke.static {{.*}}deoptimize_on_throw
    // CHECK-NOT:   catch
    // CHECK:       {{^[}]}}
    static long testUnusedHandler() {
        try {
            return Long.parseLong("12", 10);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    // CHECK-LABEL: func {{.*}}testStaticFinal
    // CHECK-NOT:   load
    // CHECK:       return 7
    static int testStaticFinal() {
        return TABLE.length;
    }

    // CHECK-LABEL: func {{.*}}testSynchronized
    // CHECK:       stack_check
    // CHECK:       monitor_enter [[SELF:%[0-9]+]]
    // CHECK:       monitor_exit [[SELF]]
    synchronized int testSynchronized(int n) {
        return n + 1;
    }

    // CHECK-LABEL: func {{.*}}testSwitch
    // CHECK:       switch
    // CHECK:       deoptimize.unreached
    static int testSwitch(int n) {
        switch (n % 3) {
            case 0: return 5;
            case 1: return 9;
            case 2: return 4;
            default: return Unused.value;
        }
    }

    // CHECK-LABEL: func {{.*}}testOsr
    // CHECK-SAME:  ([[FRAME:%[0-9]+]]: i64)
    // CHECK:       load.f64 [[FRAME]]
    // CHECK:       phi f64
    // CHECK:       poll
    static double testOsr() {
        double sum = 0;
        for (int i = 0; i < 500_000; i++) sum += i;
        return sum;
    }

    public static void main(String[] args) {
        BuildGraph self = new BuildGraph();
        for (int i = 0; i < 1500; i++) {
            testFloatArray(new float[2]);
            testUntypedConstants(i, 0.5);
            testNeverTaken(i);
            testDeadRegisters(i, i, 3);
            testFailedCheck(i);
            testThrowBecomesJump(i);
            testUnusedHandler();
            testStaticFinal();
            self.testSynchronized(i);
            testSwitch(i);
        }
        testOsr();
    }
}
