/** Interprets a stack machine's byte code in one large switch. */
public final class StackMachine {
    private static final byte PUSH = 0, LOAD = 1, STORE = 2, ADD = 3, SUB = 4, MUL = 5, DIV = 6, REM = 7, AND = 8, XOR = 9,
            SHIFT = 10, DUP = 11, SWAP = 12, LESS = 13, EQUAL = 14, JUMP = 15, JUMP_IF_ZERO = 16, CALL = 17, RETURN = 18,
            INCREMENT = 19, HALT = 20;

    // Sums, over all n below variable 0, a hash of the length of n's Collatz sequence.
    private static final byte[] PROGRAM = {
        /*  0 */ INCREMENT, 1, LOAD, 1, LOAD, 0, LESS, JUMP_IF_ZERO, 27, LOAD, 1, CALL, 30, DUP, PUSH, 3, SHIFT, XOR,
        /* 18 */ LOAD, 2, SWAP, SUB, STORE, 2, JUMP, 0, HALT,
        /* 27 */ LOAD, 2, HALT,
        /* 30 */ STORE, 3, PUSH, 0, STORE, 4,
        /* 36 */ LOAD, 3, PUSH, 1, EQUAL, JUMP_IF_ZERO, 46, LOAD, 4, RETURN,
        /* 46 */ INCREMENT, 4, LOAD, 3, PUSH, 1, AND, JUMP_IF_ZERO, 67,
        /* 55 */ LOAD, 3, PUSH, 3, MUL, PUSH, 1, ADD, STORE, 3, JUMP, 36,
        /* 67 */ LOAD, 3, PUSH, 2, DIV, STORE, 3, JUMP, 36};

    private final long[] stack = new long[64];
    private final int[] returns = new int[16];
    private final int limit;

    StackMachine(int scale) { limit = 100 * scale; }

    private long run(byte[] code, long[] variables) {
        int pc = 0, top = -1, depth = 0;
        while (true) {
            switch (code[pc++]) {
                case PUSH -> stack[++top] = code[pc++];
                case LOAD -> stack[++top] = variables[code[pc++]];
                case STORE -> variables[code[pc++]] = stack[top--];
                case ADD -> stack[--top] += stack[top + 1];
                case SUB -> stack[--top] -= stack[top + 1];
                case MUL -> stack[--top] *= stack[top + 1];
                case DIV -> stack[--top] /= stack[top + 1];
                case REM -> stack[--top] %= stack[top + 1];
                case AND -> stack[--top] &= stack[top + 1];
                case XOR -> stack[--top] ^= stack[top + 1];
                case SHIFT -> stack[--top] <<= stack[top + 1];
                case DUP -> stack[++top] = stack[top - 1];
                case SWAP -> {
                    long upper = stack[top];
                    stack[top] = stack[top - 1];
                    stack[top - 1] = upper;
                }
                case LESS -> stack[--top] = stack[top] < stack[top + 1] ? 1 : 0;
                case EQUAL -> stack[--top] = stack[top] == stack[top + 1] ? 1 : 0;
                case JUMP -> pc = code[pc];
                case JUMP_IF_ZERO -> pc = stack[top--] == 0 ? code[pc] : pc + 1;
                case CALL -> {
                    returns[depth++] = pc + 1;
                    pc = code[pc];
                }
                case RETURN -> pc = returns[--depth];
                case INCREMENT -> variables[code[pc++]]++;
                case HALT -> {
                    return stack[top];
                }
                default -> throw new IllegalStateException("bad code at " + pc);
            }
        }
    }

    long round() { return run(PROGRAM, new long[] {limit, 0, 0, 0, 0}); }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        StackMachine kernel = new StackMachine(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
