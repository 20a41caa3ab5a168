#include <cmath>
#include <iomanip>
#include <iostream>

int main() {
    double radius;
    std::cout << "Enter a radius (0 to 1000): ";
    std::cin >> radius;
    std::cout << "The area is " << std::fixed << std::setprecision(2) << M_PI * radius * radius << "\n";
}
