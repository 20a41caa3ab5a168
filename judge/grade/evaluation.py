"""From a built program and its tests' results to a judgement. Nothing is run here."""

from collections import Counter

from msgspec.structs import replace

from judge.grade.exercises import Exercise
from judge.grade.included import allows, languages_for
from judge.grade.job import Job
from judge.model import Judgement, Problem, TestResult
from judge.problem import scoring
from judge.program.languages import Language, Languages
from judge.support.messages import NOTHING, Message, counted, joined


def unbuilt(job: Job, language: Language, why: Message = NOTHING) -> Judgement:
    """The judgement on a submission that was never run."""
    limits, allowance = language.allowance.applied(job.problem.limits), language.allowance.description
    return Judgement(
        job.problem.id, "CE", 0, (), why, language=language.name, limits=limits, allowance=allowance
    )


def unjudged(job: Job, language: Language, why: Message) -> Judgement:
    tests = tuple(TestResult(test.name, "JE", None, None, why) for test in job.problem.tests)
    return replace(unbuilt(job, language, why), verdict="JE", score=None, tests=tests)


def refusal(job: Job, language: Language, languages: Languages) -> Message:
    """Why the problem does not take this source; nothing if it does."""
    problem = job.problem
    if not languages_for(problem, job.source, languages):
        return not_allowed(problem, language, languages)
    if sum(map(len, job.source.code(language.kind).values())) > problem.limits.code_kb * 1024:
        return Message("the source is larger than {} KB", problem.limits.code_kb)
    return NOTHING


def not_allowed(problem: Problem, language: Language, languages: Languages) -> Message:
    allowed = [row.name for row in languages.rows.values() if allows(problem, row)]
    if allowed and not allows(problem, language):
        return Message("this problem does not allow {}, only {}", language.name, ", ".join(allowed))
    return Message("this problem does not allow {}", language.name)


def judgement_of(exercise: Exercise, results: tuple[TestResult, ...]) -> Judgement:
    artifact = exercise.program.artifact
    built = replace(
        unbuilt(exercise.job, exercise.language),
        standard=artifact.standard,
        compiler_output=artifact.messages,
        questions=tuple(exercise.questions),
    )
    if artifact.failure:
        from judge.program.diagnosis import OwnCode, explain_compile_error

        own = OwnCode(exercise.program, exercise.own_files)
        why = joined([explain_compile_error(exercise.program, own), *exercise.notes("CE")])
        return replace(built, message=why, compile_timed_out=artifact.timed_out)
    verdict, score, groups = scoring.summarise(exercise.problem, results)
    message = next((result.message for result in results if result.verdict == "JE"), NOTHING)
    if verdict == "JE" and not message:
        message = scoring.impossible_score(exercise.problem, results)
    doubts = Counter(result.question for result in results if result.question and not result.group)
    asked = tuple({each.group: exercise.asked[each.group] for each in results if each.group}.values())
    questions = (
        *exercise.questions,
        *exercise.doubts(results),
        *_forbidden_uses(exercise),
        *(counted("in {} test, {}", "in {} tests, {}", count, doubt) for doubt, count in doubts.items()),
        *(each.question for each in asked),
    )
    if asked:
        built = replace(built, doubts=asked, scoring=scoring.scoring_of(exercise.problem.root))
    built = replace(built, notes=tuple(exercise.notes(verdict)), questions=questions)
    return replace(built, verdict=verdict, score=score, tests=results, groups=groups, message=message)


def _forbidden_uses(exercise: Exercise) -> list[Message]:
    if not exercise.problem.forbid:
        return []
    from judge.grade.forbidden import forbidden_uses

    return forbidden_uses(exercise.job.source, exercise.language, exercise.problem)
