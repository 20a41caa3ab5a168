"""A toolchain with a problem's own compiler flags."""

from collections.abc import Mapping

from msgspec.structs import replace

from judge.program.languages import Toolchain
from judge.program.languages.row import Command
from judge.support.cache import digest

Flags = Mapping[str, Command]  # by the language's key
NO_FLAGS: Flags = {}

# Only an optimising build gives this warning, so students may never have seen it. It is checked by running.
_NEVER_AN_ERROR = "maybe-uninitialized"


def with_flags(plain: Toolchain, flags: Flags) -> Toolchain:
    """They follow the row's own flags, and so win over them."""
    row = plain.language
    more = next((flags[name] for name in sorted(row.names) if name in flags), ())
    if not more:
        return plain

    def changed(command: Command) -> Command:
        if "-Werror" in more:  # then the teacher alone says which warnings there are
            command = tuple(word for word in command if not _is_warning(word) or _NEVER_AN_ERROR in word)
        at = next((at for at, word in enumerate(command) if word in ("{sources}", "{entry}")), len(command))
        return (*command[:at], *more, *command[at:]) if command else ()

    row = replace(
        row, compile=changed(row.compile), link=changed(row.link), precompile=changed(row.precompile)
    )
    if any(flag.startswith(("-std=", "-ansi", "--edition")) for flag in more):
        row = replace(row, standards={}, other_standards={})
    return replace(plain, language=row, fingerprint=digest(plain.fingerprint, row))


def _is_warning(flag: str) -> bool:
    return flag.startswith("-W") and "," not in flag  # -Wl,… is for the linker
