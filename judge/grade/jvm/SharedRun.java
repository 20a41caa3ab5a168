import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Runs a program on inputs/0, inputs/1 and so on, each time with a class loader of its own. sharing.py is the
 * other side. There is no lambda or `+` of strings here, since linking one takes longer than a test.
 */
public class SharedRun extends ClassLoader {
    // The JDK hashes these as it links code and finds a locale. No allowed call gives one to a program.
    private static final String[] OUT_OF_REACH = {
        "java.lang.ClassValue", "java.lang.invoke.", "java.lang.ref.", "java.nio.file.",
        "jdk.internal.jimage.", "jdk.internal.loader.", "sun.util.",
    };
    private static volatile boolean sawHash;

    private static native void watchHashes();

    private static native void startClock(int milliseconds);

    private static native void report(boolean endedWell, long printedBytes);

    private static native PrintStream standardStream(FileOutputStream stream, String encoding);

    private native void nameAsUsual();

    public static void main(String[] arguments) throws Exception {
        System.load(System.getProperty("user.dir").concat("/program"));
        hashed(new Object()); // links it, before linking can call it
        sawHash = false;
        watchHashes();
        new Object().hashCode();
        if (!sawHash) return;
        sawHash = false;
        boolean isOld = Runtime.version().feature() < 19;
        String encoding = System.getProperty(isOld ? "sun.stdout.encoding" : "stdout.encoding");
        for (int test = 0; test < Integer.parseInt(arguments[1]); test++) {
            try (FileInputStream input = new FileInputStream("inputs/".concat(Integer.toString(test)))) {
                Counted output = new Counted(FileDescriptor.out);
                System.setIn(new BufferedInputStream(input));
                System.setOut(standardStream(output, encoding));
                System.setErr(standardStream(new Counted(FileDescriptor.err), null));
                startClock(Integer.parseInt(arguments[2]));
                boolean endedWell = new SharedRun().run(arguments[0]);
                if (sawHash) return;
                report(endedWell, output.bytes);
            }
        }
    }

    /** Called for each identity hash that anything asks for. */
    private static void hashed(Object thing) {
        if (thing instanceof Class || thing instanceof ClassLoader) return;
        if (thing instanceof Module || thing instanceof Thread) return;
        for (String start : OUT_OF_REACH) if (thing.getClass().getName().startsWith(start)) return;
        sawHash = true;
    }

    private SharedRun() {
        super(null);
        nameAsUsual();
    }

    private boolean run(String name) throws ReflectiveOperationException {
        Method main = loadClass(name).getDeclaredMethod("main", String[].class);
        if (!Modifier.isPublic(main.getModifiers())) throw new NoSuchMethodException();
        if (main.getReturnType() != void.class) throw new NoSuchMethodException();
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) new String[0]);
            return true;
        } catch (InvocationTargetException error) {
            if (error.getCause() instanceof Error) throw error;
            return false;
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (FileInputStream file = new FileInputStream(String.join("", "own/", name, ".class"))) {
            byte[] code = file.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException error) {
            throw new ClassNotFoundException(name);
        }
    }

    /** Writes each piece at once, so that it costs what it would in a fresh JVM. */
    private static class Counted extends FileOutputStream {
        long bytes;

        Counted(FileDescriptor descriptor) {
            super(descriptor);
        }

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] some, int start, int length) throws IOException {
            super.write(some, start, length);
            bytes += length;
        }

        @Override
        public void close() {}
    }
}
