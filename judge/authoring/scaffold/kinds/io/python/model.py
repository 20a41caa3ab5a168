import math

radius = float(input("Enter a radius (0 to 1000): "))
print(f"The area is {math.pi * radius**2:.2f}")
