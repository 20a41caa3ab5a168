import java.util.*;

class Main {
    static int longestRun(int[] values, int n) {
        int best = 0, run = 0;
        for (int i = 0; i < n; i++) {
            if (i > 0 && values[i] == values[i - 1]) run = run * 2 + values[i] % 7;
            else run = 1;
            best = Math.max(best, run);
        }
        return best;
    }

    static int checksum(int[] values, int n) {
        int total = 17;
        for (int k = 2; k < n; k++) total = (total * 31 + values[k] - values[k - 2]) % 1009;
        return total;
    }

    public static void main(String[] args) {
        int[] numbers = new Scanner(System.in).tokens().mapToInt(Integer::parseInt).toArray();
        System.out.println(longestRun(numbers, numbers.length) + " " + checksum(numbers, numbers.length));
    }
}
