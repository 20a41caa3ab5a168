import math

r = float(input("Radius: "))
print("Area:", 2 * math.pi * r)
