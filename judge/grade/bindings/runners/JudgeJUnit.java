// Runs inside the sandbox: runs the tests that standard input names, each as Class#method.
// It reports on descriptor 3, in the records that judge/grade/exercises/unit_tests.py reads.

import judge_runner.JudgeGuards;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

public class JudgeJUnit implements TestExecutionListener {
    static final int LONGEST = 2000;
    static final com.sun.management.OperatingSystemMXBean CLOCK =
            (com.sun.management.OperatingSystemMXBean) java.lang.management.ManagementFactory.getOperatingSystemMXBean();
    static final java.io.ByteArrayOutputStream PRINTED = new java.io.ByteArrayOutputStream();
    static java.io.OutputStream records;
    static java.security.MessageDigest seal;

    TestIdentifier current;
    String[] failure;

    public static void main(String[] words) throws java.lang.Exception {
        var wanted = java.util.List.of(new String(System.in.readAllBytes(), "UTF-8").split("\n"));
        // The judge's limit is on CPU time, so that a busy machine fails no test.
        var request = LauncherDiscoveryRequestBuilder.request()
                .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled");
        var classes = new java.util.LinkedHashSet<String>();
        for (var key : wanted) classes.add(key.substring(0, key.indexOf('#')));
        for (var name : classes) request.selectors(DiscoverySelectors.selectClass(name));
        request.filters((PostDiscoveryFilter) test -> {
            var key = keyOf(test.getSource().orElse(null));
            return FilterResult.includedIf(!key.contains("#") || wanted.contains(key));
        });
        System.setOut(new java.io.PrintStream(PRINTED, true, "UTF-8"));
        var launcher = LauncherFactory.create();
        seal = java.security.MessageDigest.getInstance("SHA-256");
        try (var secret = new java.io.FileInputStream("/proc/self/fd/3")) {
            seal.update(secret.readAllBytes());
        }
        records = new java.io.FileOutputStream("/proc/self/fd/3");  // this empties it
        report("ready", "", "", "");
        launcher.execute(request.build(), new JudgeJUnit());
        Runtime.getRuntime().halt(0);
    }

    static String keyOf(TestSource source) {
        if (source instanceof MethodSource) {
            var method = (MethodSource) source;
            return method.getClassName() + "#" + method.getMethodName();
        }
        return source instanceof ClassSource ? ((ClassSource) source).getClassName() : "";
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        var source = test.getSource().orElse(null);
        if (current == null && source instanceof MethodSource) {
            current = test;
            failure = null;
            PRINTED.reset();
            JudgeGuards.CHECKED.clear();
            JudgeGuards.wildcard = null;
            JudgeGuards.unfit = null;
            report("started", keyOf(source), "", "");
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        var error = result.getThrowable().orElse(null);
        if (error != null && (failure == null || current == null)) {
            failure = cause(result.getStatus(), error);
            var isCase = current != null && !test.equals(current);  // one run of a parameterised method
            if (isCase && !failure[2].isEmpty()) failure[1] += " (" + oneLine(test.getDisplayName(), 90) + ")";
        }
        if (test.equals(current) || (current == null && error != null)) {
            if (failure == null && JudgeGuards.unfit != null) failure = cause(result.getStatus(), JudgeGuards.unfit);
            if (failure == null && JudgeGuards.wildcard != null) failure = new String[] {"wildcard", JudgeGuards.wildcard, ""};
            var said = failure == null ? new String[] {"passed", "", ""} : failure;
            report(said[0], keyOf(test.getSource().orElse(null)), said[1], said[2]);
            current = null;
        }
    }

    static String[] cause(TestExecutionResult.Status status, Throwable error) {
        var text = java.util.Objects.toString(error.getMessage(), error.toString());
        var trace = new StringBuilder(error.toString());
        for (var frame : error.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().matches("org\\.(junit|assertj)\\..*|JudgeJUnit")) {
                trace.append("\n\tat ").append(frame);
            }
        }
        for (var inner = error; inner != null; inner = inner.getCause()) {
            if (inner.getClass() == LinkageError.class && (inner.getMessage() + "").matches("(?s)(missing|unfit):.*")) {
                var parts = inner.getMessage().split(":", 2);  // from a method that did not compile
                return new String[] {parts[0], parts[1], ""};
            }
        }
        if (status == TestExecutionResult.Status.ABORTED) return new String[] {"skipped", "", ""};
        if (error instanceof AssertionError) return new String[] {"failed", oneLine(text, 200), trace.toString()};
        return new String[] {"crashed", oneLine(error.toString(), 200), trace.toString()};
    }

    // AssertJ and Hamcrest give each value a line of its own.
    static String oneLine(String text, int longest) {
        var line = text.strip().lines().map(String::strip).collect(java.util.stream.Collectors.joining(" "));
        return line.length() > longest ? line.substring(0, longest) + "\u2026" : line;
    }

    static void report(String event, String key, String text, String details) {
        var record = new StringBuilder(event).append('\037').append(key).append('\037');
        record.append(CLOCK.getProcessCpuTime() / 1e9);
        var output = PRINTED.toString(java.nio.charset.StandardCharsets.UTF_8);
        for (var field : java.util.List.of(text, details, output)) {
            var start = field.substring(0, java.lang.Math.min(field.length(), LONGEST));
            record.append('\037').append(start.replace('\036', ' ').replace('\037', ' '));
        }
        try {
            var bytes = record.toString().getBytes(java.nio.charset.StandardCharsets.UTF_8);
            seal.update(bytes);
            var digest = ((java.security.MessageDigest) seal.clone()).digest();
            var sealed = new java.io.ByteArrayOutputStream();
            for (int at = 0; at < 32; at++) sealed.write("0123456789abcdef".charAt(digest[at / 2] >> (at % 2 == 0 ? 4 : 0) & 15));
            sealed.write(bytes);
            sealed.write('\036');
            sealed.writeTo(records);
        } catch (java.io.IOException | java.lang.CloneNotSupportedException error) {
            throw new java.lang.IllegalStateException(error);
        }
    }
}
