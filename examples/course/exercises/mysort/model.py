def mysort(items):
    result = []
    for item in items:
        result.insert(sum(other <= item for other in result), item)
    return result


def is_sorted(items):
    return items == mysort(items)
