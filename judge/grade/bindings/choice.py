"""Which binding a language takes."""

from judge.grade.bindings.binding import Binding
from judge.grade.bindings.c import CBinding
from judge.grade.bindings.java import JavaBinding
from judge.grade.bindings.python import PythonBinding
from judge.grade.host import Host
from judge.grade.job import Job
from judge.model import Harness
from judge.program.languages import Language


def binding_for(harness: Harness, job: Job, language: Language, host: Host) -> Binding:
    kinds = (kind for kind in (PythonBinding, CBinding, JavaBinding) if kind.fits(language))
    return next(kinds, Binding)(harness, job, language, host)
