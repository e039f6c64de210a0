import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.Arrays;

/** {@code Repeat ROUNDS MAIN ARGS...} runs a program again and again in one process, and times it like a kernel. */
public final class Repeat {
    public static void main(String[] args) throws ReflectiveOperationException {
        int rounds = Integer.parseInt(args[0]);
        Method main = Class.forName(args[1]).getMethod("main", String[].class);
        String[] arguments = Arrays.copyOfRange(args, 2, args.length);
        PrintStream out = System.out;
        long[] micros = new long[rounds];
        for (int round = 0; round < rounds; round++) {
            // Only the last round's output is kept.
            System.setOut(round == rounds - 1 ? out : new PrintStream(OutputStream.nullOutputStream()));
            long start = System.nanoTime();
            main.invoke(null, (Object) arguments.clone());
            micros[round] = (System.nanoTime() - start) / 1000;
            System.err.println("round " + (round + 1) + ": " + micros[round] + " us");
        }
        Arrays.sort(micros, rounds - (rounds + 3) / 4, rounds);
        System.err.println("steady: " + micros[rounds - (rounds + 7) / 8] + " us");
    }
}
