import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import sun.misc.Signal;

/** The JDK's native libraries at work: files, compression, pipes, processes, signals and shutdown. */
public class SystemServices {
  record Point(int x, String name) implements Serializable {}

  static void files() throws Exception {
    Path file = Files.createTempFile(Path.of("."), "data", ".gz");
    try (var out = new ObjectOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
      out.writeObject(new Point(3, "three"));
    }
    try (var in = new ObjectInputStream(new GZIPInputStream(Files.newInputStream(file)))) {
      System.out.println(in.readObject());
    }
    try (FileChannel channel = FileChannel.open(file)) {
      System.out.println(Integer.toHexString(channel.map(FileChannel.MapMode.READ_ONLY, 0, 2).getShort()));
    }
    Files.delete(file);

    Pipe pipe = Pipe.open();
    pipe.source().close();
    try {
      pipe.sink().write(ByteBuffer.allocate(1));
    } catch (java.io.IOException e) {
      System.out.println("closed pipe");
    }
  }

  static void process() throws Exception {
    Process process = new ProcessBuilder("/bin/sh", "-c", "read line; echo got $line; exit 3").start();
    process.getOutputStream().write("it\n".getBytes());
    process.getOutputStream().close();
    System.out.println(new String(process.getInputStream().readAllBytes()).trim() + " " + process.waitFor());
  }

  static void signal() throws Exception {
    CountDownLatch handled = new CountDownLatch(1);
    Signal.handle(new Signal("USR1"), signal -> handled.countDown());
    Signal.raise(new Signal("USR1"));
    handled.await();
    System.out.println("handled");
  }

  static void machine() {
    System.out.println(Math.abs(Instant.now().toEpochMilli() - System.currentTimeMillis()) < 60_000);
    System.out.println(ManagementFactory.getRuntimeMXBean().getPid() == ProcessHandle.current().pid());
    System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted() > 0);
    System.out.println(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() > 0
        && ManagementFactory.getThreadMXBean().getCurrentThreadUserTime() >= 0);
    System.out.println(StrictMath.sin(1) + " " + StrictMath.atan2(1, 2) + " " + StrictMath.sqrt(2));
  }

  public static void main(String[] args) throws Exception {
    files();
    process();
    signal();
    machine();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    Thread main = Thread.currentThread();
    new Thread(() -> {
      try {
        main.join();
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      System.out.println("after main");
    }).start();
  }
}
