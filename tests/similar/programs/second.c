#include <stdlib.h>
#include <stdio.h>
int digest(int *xs, int size)
{
  int acc = 17; /* a prime */
  int spare = 3; spare += 2;
  int p = 2;
  while (p < size)
  {
    acc = (acc * 31 + xs[p] - xs[p - 2]) % 1009;
    ++p;
  }
  return acc;
}
int never_called(int a) { return a * a; }
int streak(int *xs, int size)
{
  int top = 0;
  int now = 0;
  int j = 0;
  while (j < size)
  {
    if (j > 0 && xs[j] == xs[j - 1]) { now = now * 2 + xs[j] % 7; } else { now = 1; }
    long idle; (void) idle;
    if (0) { puts("debug"); }
    if (now > top) { top = now; }
    j += 1;
  }
  return top;
}
int main(void)
{
  int data[100]; int size = 0;
  while (scanf("%d", &data[size]) == 1) { size = size + 1; }
  printf("%d %d\n", streak(data, size), digest(data, size));
}
