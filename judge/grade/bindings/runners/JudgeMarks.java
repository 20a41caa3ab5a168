// Runs inside the sandbox: writes what judge/grade/bindings/marks.py reads.

package judge_runner;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

public class JudgeMarks {
    private static final String MARK = "@MARK@";
    private static PrintStream marked;
    private static String values = "";  // for the next text: of each thing in it, only whether it is a string
    private static int driversPrints;

    // Marks cost time, so a driver that prints much goes on without them.
    public static PrintStream driversOut() {
        return driversPrints++ < 30000 ? out() : System.out;
    }

    private static void note(Object value) {
        boolean isText = value instanceof CharSequence || value instanceof Character;
        values = values.concat(isText ? MARK + "<" + MARK + "=\"\"" : MARK + "<" + MARK + "=0");
    }

    // Each `println` calls `print` and then ends the line.
    private static class Noting extends PrintStream {
        Noting(OutputStream stream) throws UnsupportedEncodingException { super(stream, false, "UTF-8"); }

        public void print(boolean value) { print((Object) value); }
        public void print(char value) { print((Object) value); }
        public void print(int value) { print((Object) value); }
        public void print(long value) { print((Object) value); }
        public void print(float value) { print((Object) value); }
        public void print(double value) { print((Object) value); }
        public void print(char[] value) { print((Object) new String(value)); }
        public void print(String value) { print((Object) value); }
        public void print(Object value) { say(String.valueOf(value), value); }
        public void println(Object value) { print(value); println(); }
        public PrintStream format(String form, Object... all) { return say(String.format(form, all), all); }
        public PrintStream format(Locale in, String form, Object... all) { return say(String.format(in, form, all), all); }

        private synchronized PrintStream say(String text, Object... all) {
            if (all != null) for (Object value : all) note(value);
            super.print(text);
            return this;
        }
    }

    public static synchronized PrintStream out() {
        if (marked != null) return marked;
        OutputStream marking = new OutputStream() {
            public void write(int one) {
                write(new byte[] {(byte) one}, 0, 1);
            }

            public void write(byte[] bytes, int at, int count) {
                String text = new String(bytes, at, count, StandardCharsets.UTF_8);
                System.out.print(values.concat(MARK + "<").concat(text).concat(MARK + ">"));
                values = "";
            }
        };
        try {
            return marked = new Noting(marking);
        } catch (UnsupportedEncodingException error) {
            throw new UncheckedIOException(error);
        }
    }

    public static void end() {
        PrintStream events = new PrintStream(new FileOutputStream(FileDescriptor.err));
        if (JudgeGuards.wildcard != null) events.println((MARK + "W").concat(JudgeGuards.wildcard));
        events.println(MARK + "E");
    }

    public static void exit(int code) {
        end();
        System.exit(code);
    }
}
