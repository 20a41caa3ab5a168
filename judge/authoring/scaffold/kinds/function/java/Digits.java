public class Digits {
    public static int digitSum(int n) {
        int sum = 0;
        for (; n != 0; n /= 10) sum += n % 10;
        return Math.abs(sum);
    }
}
