// Runs inside the sandbox: notes what would pass a test without being an answer.
// Each `equals` of the student's begins with a call of `check`.

package judge_runner;

public class JudgeGuards {
    public static final java.util.Set<Class<?>> CHECKED = java.util.concurrent.ConcurrentHashMap.newKeySet();
    public static volatile String wildcard;  // the class of an object that equals everything
    public static volatile LinkageError unfit;  // noted, since a test may take it for the error that it expects

    // A method of the teacher's that does not compile with the student's code throws this instead.
    public static LinkageError unfit(String why) {
        return unfit = new LinkageError(why);
    }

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
