import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;

/** Starts a program, and says where it is; watching.py describes what it prints. */
public class JudgeWatch extends Thread {
    private static final int FRAMES = 64;
    // Unlike Thread.getStackTrace, it can stop short of the million frames of a recursion.
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final FileOutputStream report = new FileOutputStream(FileDescriptor.err);
    private final long mainThread = Thread.currentThread().getId();

    public static void main(String[] words) throws Throwable {
        JudgeWatch watch = new JudgeWatch();
        watch.places();  // so that its own classes are loaded before the program starts
        watch.setDaemon(true);
        watch.start();
        Method main = Class.forName(System.getProperty("judge.main")).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) words);
        } catch (java.lang.reflect.InvocationTargetException thrown) {
            if (thrown.getCause() instanceof VirtualMachineError) {  // of the stack or the heap
                watch.say("@end", places(thrown.getCause().getStackTrace()));
                Runtime.getRuntime().halt(1);
            }
        }
    }

    @Override
    public void run() {
        try {
            while (true) {
                Thread.sleep(2);
                say("@at 0", places());
            }
        } catch (Exception | OutOfMemoryError ended) {
            return;
        }
    }

    private void say(String heading, StringBuilder places) throws java.io.IOException {
        report.write(places.insert(0, heading).insert(0, '\n').append('\n').toString().getBytes("UTF-8"));
    }

    /** Of the newest thread that is running the program's code, or else of the main one. */
    private StringBuilder places() {
        StringBuilder found = new StringBuilder();
        for (ThreadInfo thread : threads.getThreadInfo(threads.getAllThreadIds(), FRAMES)) {
            if (thread == null || thread.getThreadId() != mainThread && thread.getThreadState() != State.RUNNABLE) continue;
            StringBuilder places = places(thread.getStackTrace());
            if (places.length() > 0) found = places;
        }
        return found;
    }

    private static StringBuilder places(StackTraceElement[] frames) {
        StringBuilder places = new StringBuilder();
        for (StackTraceElement frame : frames) {
            if (!isLibrary(frame.getClassName())) {
                places.append(' ').append(frame.getFileName()).append(':').append(frame.getLineNumber());
            }
        }
        return places;
    }

    private static boolean isLibrary(String name) {
        for (String start : new String[] {"java.", "jdk.", "sun.", "org.junit.", "JudgeWatch"}) {
            if (name.startsWith(start)) return true;
        }
        return false;
    }
}
