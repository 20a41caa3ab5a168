#include <stdio.h>

int longest_run(int *values, int n) {
    int best = 0, run = 0;
    for (int i = 0; i < n; i++) {
        if (i > 0 && values[i] == values[i - 1]) run = run * 2 + values[i] % 7;
        else run = 1;
        if (run > best) best = run;
    }
    return best;
}

int checksum(int *values, int n) {
    int total = 17;
    for (int k = 2; k < n; k++) total = (total * 31 + values[k] - values[k - 2]) % 1009;
    return total;
}

int main(void) {
    int numbers[100], count = 0;
    while (scanf("%d", &numbers[count]) == 1) count++;
    printf("%d %d\n", longest_run(numbers, count), checksum(numbers, count));
}
