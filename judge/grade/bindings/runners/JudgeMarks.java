// Runs inside the sandbox: writes what judge/grade/bindings/marks.py reads.

package judge_runner;

import java.io.*;
import java.nio.charset.StandardCharsets;

public class JudgeMarks {
    private static final String MARK = "@MARK@";
    private static PrintStream marked;

    public static synchronized PrintStream out() {
        if (marked != null) return marked;
        OutputStream marking = new OutputStream() {
            public void write(int one) {
                write(new byte[] {(byte) one}, 0, 1);
            }

            public void write(byte[] bytes, int at, int count) {
                String text = new String(bytes, at, count, StandardCharsets.UTF_8);
                System.out.print((MARK + "<").concat(text).concat(MARK + ">"));
            }
        };
        try {
            return marked = new PrintStream(marking, false, "UTF-8");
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
