import java.io.*;
import java.lang.management.ManagementFactory;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.charset.Charset;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.IntStream;

public class Main {
    static void check(boolean holds) { if (!holds) throw new AssertionError(); }

    static int library() throws Exception {
        Path data = Path.of("data.txt");
        check(Files.readAllLines(data).size() == 1 && Files.list(Path.of(".")).count() > 0);
        check(FileChannel.open(data).read(ByteBuffer.allocate(9)) == 6);
        check(FileChannel.open(data).map(FileChannel.MapMode.READ_ONLY, 0, 6).get() == '2');
        check(AsynchronousFileChannel.open(data).read(ByteBuffer.allocate(9), 0).get() == 6);
        check(Pipe.open().sink().write(ByteBuffer.allocate(1)) == 1 && Selector.open().selectNow() == 0);
        check(Instant.EPOCH.atZone(ZoneId.of("Asia/Shanghai")).getHour() == 8 && LocalDate.now() != null);
        check(String.format(Locale.GERMANY, "%.1f", 0.5).equals("0,5") && "是".getBytes(Charset.forName("GBK")).length == 2);
        check(UUID.randomUUID() != null && Runtime.getRuntime().freeMemory() > 0);
        check(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() > 0);
        check(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() > 0);
        java.util.logging.Logger.getGlobal().info("to standard error");
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
        check(pool.schedule(() -> IntStream.range(0, 4).parallel().sum(), 1, TimeUnit.MILLISECONDS).get() == 6);
        pool.shutdown();
        Scanner numbers = new Scanner(new File("data.txt"));
        return CompletableFuture.supplyAsync(() -> numbers.nextInt() + numbers.nextInt()).get();
    }

    public static void main(String[] args) throws Exception {
        String word = new Scanner(System.in).next();
        if (word.equals("process")) new ProcessBuilder("true").start();
        if (word.equals("file")) new FileWriter("out.txt");
        if (word.equals("network")) new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        if (word.equals("wrong")) library();
        if (word.equals("library")) check(new RandomAccessFile("data.txt", "rw").read() == '2');
        System.out.println(word.equals("library") ? library() : 7);
    }
}
