"""A statement's text as HTML, whatever its markup."""

from html import escape

from judge.model import Record
from judge.support.cache import Cache, digest, own_code

TEXT_SUFFIXES = (".md", ".tex", ".txt")


class Converted(Record, frozen=True):
    html: str = ""  # still to be cleaned
    title: str = ""
    samples: tuple[tuple[str, str], ...] = ()
    typed_formulas: tuple[str, ...] = ()  # those that are shown as they were typed
    unsupported: str | None = None  # the LaTeX because of which there is no HTML


def converted(text: str, suffix: str) -> Converted:
    """Cached, since every `grade` asks for it, and the libraries are slow to load."""
    cache, key = Cache(), digest("statement", own_code(), text, suffix)
    if not (result := cache.get(key, Converted)):
        cache.put(key, result := _converted(text, suffix))
    return result


def _converted(text: str, suffix: str) -> Converted:
    from judge.problem.statement.formulas import Formulas

    formulas = Formulas()
    if suffix == ".md":
        from judge.problem.statement.markdown import markdown_html

        html, samples = markdown_html(text, formulas)
        return Converted(html, "", tuple(samples), tuple(formulas.unconverted))
    if suffix == ".tex":
        from judge.problem.statement.latex import Unsupported, latex_html, title_of

        try:
            return Converted(latex_html(text, formulas), title_of(text))
        except Unsupported as error:
            return Converted(unsupported=str(error))
    return Converted(f"<pre>{escape(text)}</pre>")
