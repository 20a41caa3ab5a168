import java.util.Scanner;
class Solution {
  public static void main(String[] argv) {
    int[] data = new Scanner(System.in).tokens()
        .mapToInt(Integer::parseInt).toArray();
    String note = "unused";
    System.out.println(streak(data, data.length) + " " + digest(data, data.length));
  }
  static int digest(int[] xs, int size) {
    int acc = 17; // a prime
    int p = 2;
    while (p < size) { acc = (acc * 31 + xs[p] - xs[p - 2]) % 1009; p++; }
    return acc;
  }
  static int neverCalled(int a) { return a * a; }
  static int streak(int[] xs, int size) {
    int top = 0;
    int now = 0;
    int j = 0;
    while (j < size) {
      if (j > 0 && xs[j] == xs[j - 1]) { now = now * 2 + xs[j] % 7; } else { now = 1; }
      boolean done = false;
      top = Math.max(top, now);
      j++;
    }
    return top;
  }
}
