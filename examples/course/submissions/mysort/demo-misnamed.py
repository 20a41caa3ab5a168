def mysort(items):
    if not items:
        return []
    first, *rest = items
    return [*mysort([x for x in rest if x < first]), first, *mysort([x for x in rest if x >= first])]


def isSorted(items):
    return items == mysort(items)
