"""The server's templates, style and script, on top of those of the static pages."""

from pathlib import Path

from msgspec.structs import replace

from judge.model import FORMAT_VERSION, Assignment, Results
from judge.pages.templating import STATIC, Templates
from judge.serve.served import Served
from judge.support.cache import digest

_HERE = Path(__file__).parent.parent
_SHARED = {
    ".css": ("base.css", "source.css", "student.css", "statement.css", "attention.css"),
    ".js": ("player.js",),
}


class Renderer:
    def __init__(self, locale: str) -> None:
        self.locale = locale  # where the teacher has chosen one for the whole site
        self.assets = {
            f"site{suffix}": b"".join(
                map(Path.read_bytes, [*(STATIC / n for n in names), *sorted(_HERE.glob(f"static/*{suffix}"))])
            )
            for suffix, names in _SHARED.items()
        }
        self.stamp = digest(self.assets)[:8]
        self._templates: dict[tuple[str, str], tuple[object, object, Templates]] = {}

    def templates(self, served: Served | None, locale: str) -> Templates:
        key = served.name if served else "", locale
        settings, grading = (served.settings, served.grading) if served else (None, None)
        kept = self._templates.get(key)
        if not (kept and kept[0] is settings and kept[1] is grading):
            problems = tuple(served.problems.values()) if served else ()
            results = Results(
                *(FORMAT_VERSION, served.title if served else "", "", "", problems, (), ()),
                settings=replace(settings or Assignment(), lang="zh" if locale == "zh" else "en"),
            )
            kept = self._templates[key] = settings, grading, Templates(results, _HERE / "templates")
        return kept[2]
