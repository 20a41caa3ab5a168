import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Runs javac's command line once for each byte that it reads. javac.py is the other side. */
public class ResidentJavac {
    public static void main(String[] unused) throws Exception {
        int status = 0; // the first says that it is ready
        while (true) {
            System.out.write(status);
            System.out.flush();
            if (System.in.read() < 0) return;
            String[] arguments = Files.readString(Path.of("arguments")).split("\0");
            try (OutputStream messages = Files.newOutputStream(Path.of("messages"))) {
                // Each call has a compiler, symbol table and file manager of its own.
                status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
            }
        }
    }
}
