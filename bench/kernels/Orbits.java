import java.util.Random;

/** Integrates the motion of a star cluster, and takes the spectrum of one star's path. */
public final class Orbits {
    static final class Body {
        double x, y, z, vx, vy, vz, mass;
    }

    private static final int SAMPLES = 4096;
    private final int steps;

    Orbits(int scale) { steps = 60 * scale; }

    private static void advance(Body[] bodies, double dt) {
        for (int i = 0; i < bodies.length; i++) {
            Body a = bodies[i];
            for (int j = i + 1; j < bodies.length; j++) {
                Body b = bodies[j];
                double dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
                double squared = dx * dx + dy * dy + dz * dz + 0.01;
                double pull = dt / (squared * Math.sqrt(squared));
                a.vx -= dx * b.mass * pull;
                a.vy -= dy * b.mass * pull;
                a.vz -= dz * b.mass * pull;
                b.vx += dx * a.mass * pull;
                b.vy += dy * a.mass * pull;
                b.vz += dz * a.mass * pull;
            }
        }
        for (Body body : bodies) {
            body.x += dt * body.vx;
            body.y += dt * body.vy;
            body.z += dt * body.vz;
        }
    }

    // In place; the result is in bit-reversed order.
    private static void transform(double[] real, double[] imaginary) {
        for (int half = real.length / 2; half > 0; half /= 2) {
            for (int k = 0; k < half; k++) {
                double cos = Math.cos(Math.PI * k / half), sin = -Math.sin(Math.PI * k / half);
                for (int i = k; i < real.length; i += 2 * half) {
                    double re = real[i] - real[i + half], im = imaginary[i] - imaginary[i + half];
                    real[i] += real[i + half];
                    imaginary[i] += imaginary[i + half];
                    real[i + half] = re * cos - im * sin;
                    imaginary[i + half] = re * sin + im * cos;
                }
            }
        }
    }

    long round() {
        Random random = new Random(13);
        Body[] bodies = new Body[32];
        for (int i = 0; i < bodies.length; i++) {
            Body body = bodies[i] = new Body();
            body.x = random.nextDouble();
            body.y = random.nextDouble();
            body.z = random.nextDouble();
            body.mass = 0.01 + random.nextDouble() / 50;
        }
        double[] path = new double[SAMPLES];
        double power = 0;
        for (int step = 0; step < steps; step++) {
            advance(bodies, 0.001);
            path[step % SAMPLES] = bodies[0].x;
            if (step % 200 != 0) continue;
            double[] real = path.clone(), imaginary = new double[SAMPLES];
            transform(real, imaginary);
            for (int i = 0; i < SAMPLES; i++) power += Math.log(1 + real[i] * real[i] + imaginary[i] * imaginary[i]);
        }
        // Math's functions may differ in their last bit.
        return Double.doubleToLongBits(bodies[1].x) + Math.round(power);
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        Orbits kernel = new Orbits(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
