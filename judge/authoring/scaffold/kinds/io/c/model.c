#include <math.h>
#include <stdio.h>

int main(void) {
    double radius;
    printf("Enter a radius (0 to 1000): ");
    scanf("%lf", &radius);
    printf("The area is %.2f\n", M_PI * radius * radius);
    return 0;
}
