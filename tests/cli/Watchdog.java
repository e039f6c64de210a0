/** Runs Main. If that goes on for long, shows where it is and ends with status 3, which takes a responsive VM. */
public class Watchdog extends Thread {
    private final Thread watched = Thread.currentThread();

    @Override
    public void run() {
        try {
            Thread.sleep(3000);
        } catch (InterruptedException interrupted) {
            return;
        }
        for (StackTraceElement frame : watched.getStackTrace()) {
            System.err.println("\tat " + frame);
        }
        Runtime.getRuntime().halt(3);
    }

    public static void main(String[] args) throws Exception {
        Watchdog watchdog = new Watchdog();
        watchdog.setDaemon(true);
        watchdog.start();
        Class.forName("Main").getMethod("main", String[].class).invoke(null, (Object) args);
    }
}
