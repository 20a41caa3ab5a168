"""The pages that show two similar programs side by side."""

import hashlib
from pathlib import Path

import msgspec
from markupsafe import Markup

from judge.model import Lines, Record, Results, SimilarPair
from judge.pages import highlight
from judge.pages.freshness import carries, common_key, remove_stale
from judge.pages.templating import Templates
from judge.support.messages import to_data

FOLDER = "similar"
_COLOURS = 4


class Listing(Record, frozen=True):
    name: str
    html: Markup
    cut: bool


def write_pairs(results: Results, templates: Templates, out: Path, back: str = "#similar") -> list[list[str]]:
    """For each of `results.similar`, the pages of its pairs and then of the next closest, as links."""
    students = {student.id: student for student in results.students}
    common, links = common_key(results), []
    for similarity in results.similar:
        problem = next((each for each in results.problems if each.id == similarity.problem), None)
        pairs = [*similarity.pairs, *similarity.next_closest]
        links.append([f"{FOLDER}/{_page_name(similarity.problem, pair)}" for pair in pairs])
        for at, (pair, link) in enumerate(zip(pairs, links[-1], strict=True)):
            is_example = not pair.flagged and at < len(similarity.pairs)
            named = (
                pair,
                is_example,
                similarity.compared,
                students.get(pair.a.name),
                students.get(pair.b.name),
            )
            key = hashlib.sha256(common + msgspec.msgpack.encode(named, enc_hook=to_data)).hexdigest()
            if not carries(out / link, key):
                sides = [
                    (pair.a, _listings(pair.a_sources, [ours for ours, _ in pair.matches], "a", "b")),
                    (pair.b, _listings(pair.b_sources, [theirs for _, theirs in pair.matches], "b", "a")),
                ]
                facts: dict[str, object] = {
                    "pair": pair,
                    "sides": sides,
                    "problem": problem,
                    "students": students,
                }
                facts |= {
                    "is_example": is_example,
                    "compared": similarity.compared,
                    "made": results.graded_at,
                }
                templates.write(out / link, "pair.html", key=key, back=back, **facts)
    remove_stale(out / FOLDER, {link.removeprefix(f"{FOLDER}/") for each in links for link in each})
    return links


def write_alone(results: Results, out: Path) -> Path:
    """The report of `judge similar`, which has no grades."""
    templates = Templates(results)
    links = write_pairs(results, templates, out, back="")
    templates.write(out / "index.html", "similar_index.html", results=results, pair_pages=links)
    return out / "index.html"


def _page_name(problem: str, pair: SimilarPair) -> str:
    """The same from one run to the next, so that a bookmark holds."""
    named = problem, pair.a, pair.b, list(pair.a_sources), list(pair.b_sources)
    return hashlib.sha256(msgspec.msgpack.encode(named)).hexdigest()[:12] + ".html"


def _listings(sources: dict[str, str], matches: list[Lines], side: str, other: str) -> list[Listing]:
    """Each match is tinted, and its first line has a link to the same match on the other side."""
    shown = []
    for name, html, cut in highlight.listings(sources):
        lines = str(html).split(highlight.LINE_START)  # so that lines[1] is the first
        tints, links = [""] * len(lines), [""] * len(lines)
        for number, match in enumerate(matches, 1):
            if match.file == name and match.first < len(lines):
                links[match.first] += f'<a id="{side}{number}" href="#{other}{number}">{number}</a>'
                for line in match.matching.intersection(range(len(lines))):
                    tints[line] = tints[line] or f" m m{number % _COLOURS}"
        marked = (
            f'<span class="l{tint}">{link}{line}'
            for tint, link, line in zip(tints, links, lines, strict=True)
        )
        shown.append(Listing(name, Markup("".join(list(marked)[1:])), cut))
    return shown
