import math

print("Welcome to Circle Calculator 2!")
r = float(input("Radius? "))
print("The area is", math.pi * r * r, "cm2")
input("Press Enter to exit")
