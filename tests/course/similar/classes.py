"""Made-up programs that have no more in common than a language."""

import re
from pathlib import Path
from random import Random

SUFFIXES = ["c", "cpp", "py", "pypy", "java", "js", "go", "rs", "pas"]


def written(which, suffix):
    """The second is the first in every disguise at once."""
    stored = {"cpp": "c", "pypy": "py"}.get(suffix, suffix)
    return {f"{which}.{suffix}": (Path(__file__).parent / f"programs/{which}.{stored}.txt").read_text()}


def body(seed, statements=14):
    random = Random(seed)

    def value(depth=2):
        if not depth:
            return random.choice([*"abcd", str(random.randrange(50)), "len(e)", "e[a]", "-b"])
        form = random.choice(
            ["({} + {})", "{} * {}", "max({}, {})", "{} - {}", "e[{} % {}]", "{} ^ {}", "{} & {}"]
        )
        return form.format(value(depth - 1), value(random.randrange(depth)))

    forms = ["{} = {}\n", "{} += {}\n", "if {} < {}:\n    print(c)\n", "while {} == {}:\n    d //= 2\n"]
    return "".join(random.choice(forms).format(random.choice("abcd"), value()) for _ in range(statements))


def program(seed):
    return body(seed) + "print(a, b, c, d)\n"


def renamed(text):
    return re.sub(r"\b[a-e]\b", r"my_\g<0>", text)


def honest(size):
    return {f"s{number:02}": program(number) for number in range(size)}
