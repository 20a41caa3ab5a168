"""Java with libraries."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.program.languages.row import Language


def with_class_path(language: Language, jars: Sequence[str]) -> Language:
    """After any that it has, and before the program's own classes, so that those replace none of theirs."""
    path, compile = ":".join(jars), language.compile
    has_one = compile[-2:-1] == ("-cp",)
    return replace(
        language,
        key=f"{language.key}+{path}",
        reads=(*language.reads, *jars),
        compile=(*compile[:-1], f"{compile[-1]}:{path}") if has_one else (*compile, "-cp", path),
        run=tuple(
            f"{word.removesuffix('classes')}{path}:classes" if word.rpartition(":")[2] == "classes" else word
            for word in language.run
        ),
    )
