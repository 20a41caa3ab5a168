import math

r = float(input("Radius: "))
print("Diameter:", 2 * r)
print("Area:", math.pi * r * r)
