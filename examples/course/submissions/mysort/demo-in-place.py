def mysort(items):
    for _ in items:
        for i in range(len(items) - 1):
            if items[i] > items[i + 1]:
                items[i], items[i + 1] = items[i + 1], items[i]
    return items


def is_sorted(items):
    return all(items[i] <= items[i + 1] for i in range(len(items) - 1))
