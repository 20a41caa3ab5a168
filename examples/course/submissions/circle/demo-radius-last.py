import math

r = float(input("Radius: "))
print(math.pi * r * r, "is the area for the radius", r)
