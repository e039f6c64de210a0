// RUN: %jit dump-after=remove-boxes | FileCheck %s
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Objects that the compiled code never allocates. */
public class Temporaries {
    record Point(int x, int y) {
        static final Point ORIGIN = new Point(0, 0);

        Point plus(Point other) {
            return new Point(x + other.x, y + other.y);
        }
    }

    // CHECK-LABEL: func {{.*}}testObject
    // CHECK-NOT:   {{new_instance|invoke}}
    // CHECK:       {{^[}]}}
    static int testObject(int n) {
        return Optional.of(new Point(n, 1).plus(new Point(2, n))).map(Point::y).orElse(0);
    }

    // CHECK-LABEL: func {{.*}}testIterator
    // CHECK-NOT:   {{new_instance|invoke}}
    // CHECK:       {{^[}]}}
    static int testIterator(List<Point> points) {
        int sum = 0;
        for (Point point : points) sum += point.x;
        return sum;
    }

    // CHECK-LABEL: func {{.*}}testBoxes
    // CHECK-NOT:   {{new_instance|invoke|= box}}
    // CHECK:       {{^[}]}}
    static double testBoxes(int n) {
        Long whole = (long) n;
        Double half = 0.0;
        for (int i = 0; i < (n & 3); i++) {
            whole += i;
            half += 0.5;
        }
        return whole + half;
    }

    // CHECK-LABEL: func {{.*}}testAccumulator
    // CHECK-NOT:   {{new_instance|invoke}}
    // CHECK:       {{^[}]}}
    static int testAccumulator(Point[] points) {
        Point sum = Point.ORIGIN;
        for (Point point : points) sum = sum.plus(point);
        return sum.x - sum.y;
    }

    static int sum(int... terms) {
        int sum = 0;
        for (int term : terms) sum += term;
        return sum;
    }

    // CHECK-LABEL: func {{.*}}testArguments
    // CHECK-NOT:   {{new_array|invoke}}
    // CHECK:       {{^[}]}}
    static int testArguments(int n) {
        return sum(n, 1, n * n);
    }

    public static void main(String[] args) {
        List<Point> list = new ArrayList<>(List.of(Point.ORIGIN, new Point(1, 2)));
        Point[] array = new Point[6];
        Arrays.fill(array, list.get(1));
        for (int i = 0; i < 1500; i++) testObject(i);
        for (int i = 0; i < 1500; i++) testIterator(list);
        for (int i = 0; i < 1500; i++) testBoxes(i);
        for (int i = 0; i < 1500; i++) testAccumulator(array);
        for (int i = 0; i < 1500; i++) testArguments(i);
    }
}
