#include <stdio.h>

void main()
{
    double r;
    printf("r=");
    scanf("%lf", &r);
    printf("s=%f\n", 3.14159265358979 * r * r);
}
