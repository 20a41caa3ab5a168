import sys

count = 0
with open("passed.txt", "w") as file:
    for line in open("marks.txt"):
        name, mark = line.split()
        if int(mark) >= int(sys.argv[1]):
            file.write(name + "\n")
            count += 1
print(count)
