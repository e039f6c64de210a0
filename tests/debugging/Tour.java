import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** What Guide debugs, stop by stop. Guide finds lines by their comments. */
public class Tour {
  static final Object LOCK = new Object();
  static final Throwable STOP = new IllegalStateException("the debugger");
  static volatile boolean reattached;
  static volatile long rounds;
  static int calls;

  static class Account {
    final String owner;
    long balance;
    int[] history = {1, 2, 3};

    Account(String owner) {
      this.owner = owner;
    }

    long deposit(long amount, double rate) {
      List<String> notes = new ArrayList<>(List.of("dead"));
      Object nothing = null;
      long total = amount + (long) (amount * rate);
      balance += total; // deposit
      System.gc();
      return nothing == null ? balance : -balance; // collected
    }

    @Override
    public String toString() {
      return owner + " has " + balance;
    }
  }

  static int square(int x) {
    calls++; // square
    return x * x;
  }

  static void steps() {
    int a = square(3); // steps
    int b = square(a); // second
    IntUnaryOperator negate = x -> {
      return -x; // lambda
    };
    for (int i = 0; ; i++) { // loop
      if (i == 0) { // test
        break; // break
      }
    }
    System.out.println("steps " + negate.applyAsInt(b)); // print
  }

  static int quotient(int divisor) {
    return 100 / divisor; // divide
  }

  static int checked(int divisor) {
    if (divisor < 0) {
      throw new IllegalStateException(); // throw
    }
    return quotient(divisor);
  }

  static int attempt(int divisor) {
    try {
      return checked(divisor);
    } catch (ArithmeticException | IllegalStateException e) {
      return -1; // caught
    }
  }

  static void exceptions() {
    int sum = 0;
    for (int i = 0; i < 30_000; i++) {
      sum += attempt(i % 100 - 1);
    }
    pause();
    System.out.println("exceptions " + (attempt(0) + attempt(-1)));
  }

  static void pause() {
    return; // pause
  }

  static long increment(long value) {
    return value + 1;
  }

  static void spin(Account account) {
    String state = "running";
    long limit = Long.MAX_VALUE;
    int[] scratch = {7};
    for (long count = 0; count < limit; count = increment(count)) {
      account.history[0] = scratch[0];
      rounds = count;
    }
    System.out.println("spin " + state);
  }

  static void locks() throws InterruptedException {
    Thread rival = new Thread(new ThreadGroup("rivals"), () -> {
      synchronized (LOCK) {
        LOCK.notify();
      }
    }, "rival");
    synchronized (LOCK) {
      rival.start();
      while (rival.getState() != Thread.State.BLOCKED) {
        Thread.sleep(1);
      }
      Thread.yield(); // held
    }
    Thread.sleep(20);
    synchronized (LOCK) {
      LOCK.wait();
    }
    rival.join();
  }

  static void sleeper() {
    try {
      Thread.sleep(Long.MAX_VALUE);
    } catch (InterruptedException e) {
      try {
        for (rounds = 0; ; rounds++) {}
      } catch (IllegalStateException stop) {
        System.out.println("stopped by " + stop.getMessage());
      }
    }
  }

  static synchronized int twice(int x) {
    synchronized (LOCK) {
      calls++;
      return 2 * x; // twice
    }
  }

  static void ends() {
    calls = 0;
    int value = 4;
    value = twice(value); // again
    int forced = twice(value);
    System.out.println("ends " + value + " " + forced + " " + calls + " " + Thread.holdsLock(LOCK) + " "
        + Thread.holdsLock(Tour.class));
  }

  public static void main(String[] arguments) throws InterruptedException {
    Account account = new Account("Ada");
    System.out.println("deposit " + account.deposit(100, 0.5) + " " + account.history[1]);
    steps();
    exceptions();
    spin(account);
    locks();
    sleeper();
    ends();
    while (!reattached) {
      Thread.sleep(5);
    }
    throw new UnsupportedOperationException("the end"); // uncaught
  }
}
