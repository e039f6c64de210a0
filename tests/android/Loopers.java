import android.os.*;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

public class Loopers {
    public static void main(String[] arguments) throws Exception {
        Check.fails(RuntimeException.class, "Looper.prepare()", Handler::new);
        order();
        handlerThread();
        CompletableFuture<Boolean> onMain = new CompletableFuture<>();
        new Handler(Looper.getMainLooper()).post(() -> onMain.complete(Looper.myLooper() == Looper.getMainLooper()));
        Check.holds(onMain.get());
        Check.fails(IllegalStateException.class, "not allowed to quit", Looper.getMainLooper()::quit);
        Thread successor = new Thread(() -> {
            Looper.prepareMainLooper();
            Thread self = Thread.currentThread();
            new Handler().post(() -> System.exit(Thread.currentThread() == self ? 0 : 1));
            Looper.loop();
        });
        successor.start();
        successor.join();
        throw new AssertionError("the main looper has ended");
    }

    static void order() {
        Looper.prepare();
        Check.fails(RuntimeException.class, "Only one", Looper::prepare);
        List<Object> seen = new ArrayList<>();
        Handler handler = new Handler(message -> message.what == 9 && seen.add("callback")) {
            @Override
            public void handleMessage(Message message) {
                Check.holds(SystemClock.uptimeMillis() >= message.getWhen());
                seen.add(message.what);
            }
        };
        Object token = new Object();
        long later = SystemClock.uptimeMillis() + 30;
        handler.sendEmptyMessageAtTime(6, later + 1);
        handler.sendEmptyMessageAtTime(4, later);
        handler.sendEmptyMessageAtTime(5, later);
        handler.sendEmptyMessageAtTime(9, later);
        Message third = handler.obtainMessage(3);
        handler.sendMessageAtTime(third, 1);
        Check.fails(IllegalStateException.class, "already in use", () -> handler.sendMessage(third));
        handler.sendMessageAtFrontOfQueue(handler.obtainMessage(2));
        handler.postAtFrontOfQueue(() -> seen.add(1));
        handler.postDelayed(() -> seen.add("removed"), token, 0);
        handler.sendMessage(handler.obtainMessage(7, token));
        handler.sendEmptyMessageDelayed(8, Long.MAX_VALUE);
        handler.removeCallbacksAndMessages(token);
        Check.holds(handler.hasMessages(8) && !handler.hasMessages(7));
        Looper.myQueue().addIdleHandler(() -> {
            handler.postAtTime(Looper.myLooper()::quit, later + 2);
            return false;
        });
        Looper.loop();
        Check.prints(seen, "[1, 2, 3, 4, 5, callback, 6]");
    }

    static void handlerThread() throws InterruptedException {
        HandlerThread thread = new HandlerThread("worker");
        Check.holds(thread.getLooper() == null && !thread.quit());
        thread.start();
        Handler handler = new Handler(thread.getLooper());
        ConditionVariable gate = new ConditionVariable();
        List<String> seen = new ArrayList<>();
        handler.post(gate::block);
        handler.post(() -> seen.add(Thread.currentThread().getName()));
        handler.postDelayed(() -> seen.add("late"), 1_000_000);
        thread.quitSafely();
        gate.open();
        thread.join();
        Check.prints(seen, "[worker]");
    }
}
