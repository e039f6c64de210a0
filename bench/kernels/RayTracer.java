import java.util.ArrayList;
import java.util.List;

/** Traces rays through spheres and a floor, with immutable vectors. */
public final class RayTracer {
    record Vec(double x, double y, double z) {
        Vec plus(Vec o) { return new Vec(x + o.x, y + o.y, z + o.z); }
        Vec minus(Vec o) { return new Vec(x - o.x, y - o.y, z - o.z); }
        Vec times(double k) { return new Vec(x * k, y * k, z * k); }
        double dot(Vec o) { return x * o.x + y * o.y + z * o.z; }
        Vec unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    record Ray(Vec origin, Vec direction) {
        Vec at(double distance) { return origin.plus(direction.times(distance)); }
    }

    record Hit(double distance, Vec normal, Vec colour) {}

    interface Shape {
        Hit hit(Ray ray);
    }

    record Sphere(Vec centre, double radius, Vec colour) implements Shape {
        @Override public Hit hit(Ray ray) {
            Vec offset = ray.origin.minus(centre);
            double b = offset.dot(ray.direction);
            double discriminant = b * b - offset.dot(offset) + radius * radius;
            if (discriminant < 0) return null;
            double distance = -b - Math.sqrt(discriminant);
            return distance < 1e-6 ? null : new Hit(distance, ray.at(distance).minus(centre).unit(), colour);
        }
    }

    record Floor(double height) implements Shape {
        @Override public Hit hit(Ray ray) {
            double distance = (height - ray.origin.y) / ray.direction.y;
            if (!(distance > 1e-6)) return null;
            Vec point = ray.at(distance);
            double shade = ((int) Math.floor(point.x) + (int) Math.floor(point.z) & 1) == 0 ? 0.9 : 0.2;
            return new Hit(distance, new Vec(0, 1, 0), new Vec(shade, shade, shade));
        }
    }

    private static final Vec LIGHT = new Vec(-1, 2, -1).unit();
    private static final int WIDTH = 300;

    private final List<Shape> shapes = new ArrayList<>();
    private final int rows;

    RayTracer(int scale) {
        rows = 3 * scale;
        shapes.add(new Floor(-1));
        for (int i = 0; i < 12; i++) {
            shapes.add(new Sphere(new Vec(i % 4 * 1.5 - 2.2, i / 4 * 1.1 - 0.4, 5 + i % 3), 0.6, new Vec(i / 12.0, 0.5, 0.8)));
        }
    }

    private Hit nearest(Ray ray) {
        Hit best = null;
        for (Shape shape : shapes) {
            Hit hit = shape.hit(ray);
            if (hit != null && (best == null || hit.distance < best.distance)) best = hit;
        }
        return best;
    }

    private Vec trace(Ray ray) {
        Vec colour = new Vec(0, 0, 0);
        double weight = 1;
        for (int bounce = 0; bounce < 4; bounce++) {
            Hit hit = nearest(ray);
            if (hit == null) return colour.plus(new Vec(0.3, 0.5, 0.9).times(weight));
            Vec point = ray.at(hit.distance);
            if (nearest(new Ray(point, LIGHT)) == null) {
                colour = colour.plus(hit.colour.times(weight * Math.max(0, hit.normal.dot(LIGHT))));
            }
            ray = new Ray(point, ray.direction.minus(hit.normal.times(2 * ray.direction.dot(hit.normal))));
            weight *= 0.4;
        }
        return colour;
    }

    long round() {
        long sum = 0;
        for (int y = 0; y < rows; y++) {
            for (int x = 0; x < WIDTH; x++) {
                Vec colour = trace(new Ray(new Vec(0, 0, 0), new Vec((double) x / WIDTH - 0.5, 0.5 - (double) y / rows, 1).unit()));
                sum = sum * 31 + (int) (colour.x * 255) + (int) (colour.y * 255) + (int) (colour.z * 255);
            }
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        RayTracer kernel = new RayTracer(args.length > 1 ? Integer.parseInt(args[1]) : 100);
        long checksum = 0;
        for (int round = 1; round <= rounds; round++) {
            long start = System.nanoTime();
            long result = kernel.round();
            long micros = (System.nanoTime() - start) / 1000;
            if (round > 1 && result != checksum) throw new IllegalStateException("rounds disagree");
            checksum = result;
            System.err.println("round " + round + ": " + micros + " us");
        }
        System.out.println(Long.toHexString(checksum));
    }
}
