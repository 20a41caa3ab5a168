"""A statement's text as HTML, whatever its markup."""

from html import escape

from judge.model import Record
from judge.problem.statement.cleaning import Unsupported
from judge.support.cache import Cache, digest, own_code


class Converted(Record, frozen=True):
    html: str = ""  # still to be cleaned
    samples: tuple[tuple[str, str], ...] = ()
    typed_formulas: tuple[str, ...] = ()  # those that are shown as they were typed
    unsupported: str | None = None  # the piece because of which there is no HTML


def converted(text: str, suffix: str) -> Converted:
    """Cached, since every `grade` asks for it, and the libraries are slow to load."""
    cache, key = Cache(), digest("statement", own_code(), text, suffix)
    if not (result := cache.get(key, Converted)):
        cache.put(key, result := _converted(text, suffix))
    return result


def _converted(text: str, suffix: str) -> Converted:
    from judge.problem.statement.formulas import Formulas
    from judge.problem.statement.latex import latex_html
    from judge.problem.statement.markdown import markdown_html

    formulas = Formulas()
    try:
        if suffix == ".md":
            return Converted(*markdown_html(text, formulas), tuple(formulas.unconverted))
        return Converted(latex_html(text, formulas) if suffix == ".tex" else f"<pre>{escape(text)}</pre>")
    except Unsupported as error:
        return Converted(unsupported=str(error))
