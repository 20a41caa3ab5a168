r = float(input("Radius: "))
print("Area:", 3.14 * r * r)
