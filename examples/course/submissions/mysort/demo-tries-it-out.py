def mysort(items):
    left, result = list(items), []
    while left:
        result.append(min(left))
        left.remove(min(left))
    return result


numbers = input("Some numbers: ").split()
print(mysort(numbers))


def is_sorted(items):
    return mysort(items) == items
