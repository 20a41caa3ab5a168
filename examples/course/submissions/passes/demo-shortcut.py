import sys

rows = [line.split() for line in open("marks.txt")]
rows = sorted(rows, key=lambda row: -int(row[1]))
names = [name for name, mark in rows if int(mark) >= int(sys.argv[1])]
with open("passed.txt", "w") as file:
    file.write("\n".join(names))
print(len(names))
