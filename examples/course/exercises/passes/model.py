import sys

with open("marks.txt") as file:
    left = [(int(mark), name) for name, mark in map(str.split, file) if int(mark) >= int(sys.argv[1])]
print(len(left))
with open("passed.txt", "w") as file:
    while left:
        best = max(left)
        left.remove(best)
        print(best[1], file=file)
