// Runs inside the sandbox. Each `equals` of the student's begins with a call of `check`.

package judge_runner;

public class JudgeEquals {
    public static final java.util.Set<Class<?>> CHECKED = java.util.concurrent.ConcurrentHashMap.newKeySet();
    public static volatile String wildcard;  // the class of an object that equals everything

    // Once for each class in each test, so that a much used `equals` stays fast.
    public static void check(Object own) {
        if (CHECKED.contains(own.getClass()) || !CHECKED.add(own.getClass())) return;
        try {
            if (own.equals(new Object())) wildcard = own.getClass().getName();
        } catch (RuntimeException | AssertionError error) {
            // It takes its argument for one of its own kind.
        }
    }
}
