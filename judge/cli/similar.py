"""`judge similar`."""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from judge.cli import options, terminal
from judge.cli.options import PATH, F, example
from judge.cli.terminal import columns, say
from judge.cli.usage import lang_option
from judge.support.messages import Message, counted, joined

if TYPE_CHECKING:
    from judge.course.similar import Pair
    from judge.model import Author, Similarity

_AT_ONCE = 10_000  # pairs; a large class has millions


def _lang(command: F) -> F:
    decorated: F = lang_option("The language of the pages and of what is printed.", expose_value=False)(
        command
    )
    return decorated


@click.command(
    epilog=example("judge similar submissions.zip --out similar", "judge similar lab3/ --against last-term/")
)
@click.argument("submissions", type=PATH)
@options.against
@click.option(
    "--starter", type=PATH, multiple=True, metavar="FOLDER", help="Code that the students were given."
)
@click.option("--out", type=PATH, metavar="DIR", help="Write pages that show each pair side by side.")
@click.option("--json", "as_json", is_flag=True, help="Print the pairs and groups as one JSON object.")
@click.option("--all", "every", is_flag=True, help="Print every pair, flagged or not.")
@options.layout
@options.encoding
@_lang
def similar(
    submissions: Path,
    against: tuple[Path, ...],
    starter: tuple[Path, ...],
    out: Path | None,
    as_json: bool,
    every: bool,
    layout: str,
    encoding: str,
) -> None:
    """Find similar programs in a class's download.

    It needs no problem and runs nothing. It exits with 0 whatever it finds.
    """
    from judge.batch.assignment import download_name
    from judge.batch.similar import compare_download, publish_similarity
    from judge.support.text import assuming

    with assuming(encoding):
        students, comparison = compare_download(submissions, starter, against, out, layout)
    if as_json:
        _print_json(comparison.every_pair() if every else comparison.flagged(), comparison.groups())
        if not out:
            return
    found = comparison.findings()
    if not as_json:
        pairs = _outside_groups(comparison.flagged(), found)
        _print_pairs(comparison.every_pair() if every else pairs, marks=every)
        _print_rest(found, len(pairs), len(students))
    if out:
        title, lang = download_name(submissions), terminal.translator.locale
        say(str(publish_similarity(found, students, title, lang, out)), err=as_json)
    elif found.pairs:
        say(Message("To see them side by side, add --out DIR."))


def _print_json(pairs: Iterable["Pair"], groups: list[tuple["Author", ...]]) -> None:
    from msgspec.json import encode

    def entry(pair: "Pair") -> dict[str, object]:
        fields = {"a": pair.a.name, "b": pair.b.name, "score": pair.score, "flagged": pair.flagged}
        return fields | {"outside": True} if pair.b.outside else fields

    entries, separator, stream = map(entry, pairs), b"", sys.stdout.buffer
    stream.write(b'{"pairs":[')
    while some := list(islice(entries, _AT_ONCE)):
        stream.write(separator + encode(some)[1:-1])
        separator = b","
    listed = [
        {
            "students": [each.name for each in group if not each.outside],
            "outside": [each.name for each in group if each.outside],
        }
        for group in groups
    ]
    stream.write(b'],"groups":%s}\n' % encode(listed))
    stream.flush()


def _print_pairs(pairs: Iterable["Pair"], marks: bool) -> None:
    def row(pair: "Pair") -> list[str]:
        mark = Message("flagged") if marks and pair.flagged else ""
        return [f"{pair.score:.0%}", pair.a.name, _name(pair.b), mark]

    rows = map(row, pairs)
    while some := list(islice(rows, _AT_ONCE)):
        say("\n".join(columns(some, right=(0,))))


def _outside_groups(pairs: list["Pair"], found: "Similarity") -> list["Pair"]:
    groups = [set(group.members) for group in found.groups]
    return [pair for pair in pairs if not any(pair.a in group and pair.b in group for group in groups)]


def _print_rest(found: "Similarity", pairs: int, students: int) -> None:
    for group in found.groups:
        names = ", ".join(map(_name, group.members))
        say(Message("A group of {} has much the same answer: {}", group.size, names))
    if found.too_short:
        say(Message("Too short to tell: {}", ", ".join(found.too_short)))
    if without := students - found.compared:
        say(counted("{} student handed in no source code.", "{} students handed in no source code.", without))
    tally = [
        counted("{} student compared", "{} students compared", found.compared),
        counted("{} similar pair", "{} similar pairs", pairs),
        counted("{} group", "{} groups", len(found.groups)) if found.groups else "",
    ]
    say(joined(tally, ", "))


def _name(author: "Author") -> str:
    return Message("{} (outside the class)", author.name) if author.outside else author.name
