"""Many programs with one answer. What many share is not rare, so comparing pairs cannot find them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

_ALIKE = 0.8  # of the two programs' features together, the share that both have
_LEAST_FEATURES = 80  # below this, honest programs come out the same
_NEARLY_ALL = 0.75  # what a larger share of the class has may be starter code that we were not given
_SAMPLES, _SAMPLE_SIZE = 10, 3
# Evenly spread over the range of a feature's hash.
_MARKS = [-(2**63) + mark * 2**64 // (_SAMPLES * _SAMPLE_SIZE) for mark in range(_SAMPLES * _SAMPLE_SIZE)]


def twins(shapes: Sequence[Sequence[int]], holders: Counter[int], authors: int) -> Iterator[tuple[int, int]]:
    """Pairs of nearly the same shape: enough to connect all such programs, without trying every pair."""
    most = max(_NEARLY_ALL * authors, 2)
    everywhere = {feature for feature, count in holders.items() if count > most}
    first_with: dict[tuple[int, ...], int] = {}
    telling: list[Sequence[int]] = []
    for b, shape in enumerate(shapes):
        own = shape if everywhere.isdisjoint(shape) else [each for each in shape if each not in everywhere]
        telling.append(own)
        if len(shape) >= _LEAST_FEATURES and (a := first_with.setdefault((hash(tuple(shape)),), b)) != b:
            yield a, b
        elif len(own) >= _LEAST_FEATURES:
            for a in sorted({first_with.setdefault(sample, b) for sample in _samples(own)} - {b}):
                shared = len(set(own).intersection(telling[a]))
                if shared >= _ALIKE * (len(own) + len(telling[a]) - shared):
                    yield a, b


def _samples(features: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """As in MinHash: programs that are nearly the same are all but sure to agree in one of these."""
    picked = [features[bisect_left(features, mark) % len(features)] for mark in _MARKS]
    return (tuple(picked[start::_SAMPLES]) for start in range(_SAMPLES))


def connected(links: Iterable[tuple[int, int]]) -> list[list[int]]:
    group_of: dict[int, list[int]] = {}
    for a, b in links:
        smaller, larger = sorted((group_of.setdefault(a, [a]), group_of.setdefault(b, [b])), key=len)
        if smaller is not larger:
            larger += smaller
            group_of.update(dict.fromkeys(smaller, larger))
    return [sorted(group) for member, group in group_of.items() if member == group[0]]
