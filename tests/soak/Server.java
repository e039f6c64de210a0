import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * A bank on an H2 database behind an HTTP server on the loopback interface, and its customers, who check every answer.
 * Takes the seconds to run for, and the requests to make in each.
 */
public class Server {
  private static final int THREADS = 200;
  private static final int ACCOUNTS = 50;  // Of each customer.
  private static final String DATABASE = "jdbc:h2:mem:bank;DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=60000";

  /** Adds to an account, and gives the sum of all that its owner has. */
  static long deposit(int owner, int account, long amount) throws SQLException {
    try (Connection connection = DriverManager.getConnection(DATABASE);
        PreparedStatement update =
            connection.prepareStatement("update account set balance = balance + ? where owner = ? and number = ?");
        Statement query = connection.createStatement()) {
      connection.setAutoCommit(false);
      update.setLong(1, amount);
      update.setInt(2, owner);
      update.setInt(3, account);
      update.executeUpdate();
      connection.commit();
      ResultSet sum = query.executeQuery("select sum(balance) from account where owner = " + owner);
      sum.next();
      return sum.getLong(1);
    }
  }

  static void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      int[] numbers =
          Arrays.stream(exchange.getRequestURI().getQuery().split(",")).mapToInt(Integer::parseInt).toArray();
      byte[] body = Long.toString(deposit(numbers[0], numbers[1], numbers[2])).getBytes(StandardCharsets.UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    } catch (SQLException e) {
      e.printStackTrace();
    }
  }

  /** Gives the number of requests that the customer made. */
  static long visit(InetSocketAddress bank, int owner, long end, int meanPauseMillis) throws Exception {
    Random random = new Random(owner);
    long wealth = 0;
    long requests = 0;
    for (; System.nanoTime() < end; requests++) {
      Thread.sleep(random.nextInt(2 * meanPauseMillis + 1));
      int amount = random.nextInt(2001) - 1000;
      wealth += amount;
      String query = "/?" + owner + "," + random.nextInt(ACCOUNTS) + "," + amount;
      HttpURLConnection request = (HttpURLConnection)
          new URL("http", bank.getAddress().getHostAddress(), bank.getPort(), query).openConnection(Proxy.NO_PROXY);
      request.setReadTimeout(60_000);
      try (InputStream answer = request.getInputStream()) {
        long told = Long.parseLong(new String(answer.readAllBytes(), StandardCharsets.UTF_8));
        if (told != wealth) throw new AssertionError("customer " + owner + " has " + wealth + ", not " + told);
      }
    }
    return requests;
  }

  static void openAccounts() throws SQLException {
    try (Connection connection = DriverManager.getConnection(DATABASE);
        Statement statement = connection.createStatement()) {
      statement.execute("create table account(owner int, number int, balance bigint, primary key(owner, number))");
      statement.execute(String.format(
          "insert into account select x / %d, mod(x, %1$d), 0 from system_range(0, %d)",
          ACCOUNTS, THREADS * ACCOUNTS - 1));
    }
  }

  public static void main(String[] args) throws Exception {
    long duration = TimeUnit.SECONDS.toNanos(Long.parseLong(args[0]));
    int meanPauseMillis = 1000 * THREADS / Integer.parseInt(args[1]);
    // Without these the server's answers wait for delayed acknowledgements, and most connections serve one request.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("http.maxConnections", Integer.toString(THREADS));
    openAccounts();

    ExecutorService tellers = Executors.newFixedThreadPool(THREADS);
    ExecutorService customers = Executors.newFixedThreadPool(THREADS);
    HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), THREADS);
    server.createContext("/", Server::serve);
    server.setExecutor(tellers);
    server.start();
    try {
      long start = System.nanoTime();
      CompletionService<Long> visits = new ExecutorCompletionService<>(customers);
      for (int i = 0; i < THREADS; i++) {
        int owner = i;
        visits.submit(() -> visit(server.getAddress(), owner, start + duration, meanPauseMillis));
      }
      Footprint footprint = new Footprint();
      long requests = 0;
      for (int left = THREADS; left > 0; ) {
        Future<Long> ended = visits.poll(250, TimeUnit.MILLISECONDS);
        if (ended == null) {
          footprint.read((double) (System.nanoTime() - start) / duration);
        } else {
          requests += ended.get();
          left--;
        }
      }
      System.out.println(requests + " requests got the right answer");
      footprint.requireFlat();
    } finally {
      server.stop(0);
      customers.shutdownNow();
      tellers.shutdownNow();
    }
  }
}
