"""The tests that a problem's recipe names."""

from pathlib import Path

from judge.problem.cases.maker import Case, CaseMaker
from judge.support.errors import InputError
from judge.support.files import write_whole


def recipe_cases(maker: CaseMaker) -> dict[str, Case]:
    """By test name."""
    recipe = maker.problem.recipe

    def made(name: str) -> Case:
        try:
            return maker.case(recipe[name])
        except InputError as error:
            raise InputError("{} (recipe for {})", error, name) from error

    return dict(zip(recipe, maker.map(made, recipe), strict=True))


def write_recipe(maker: CaseMaker, folder: Path) -> None:
    """Writes each as `folder/NAME.in` and `.ans`."""
    home = maker.problem.folder
    for name in maker.problem.recipe:
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise InputError("{}: the test {} would lie outside {}", home / "judge.yaml", name, folder)
        is_read = (home / "problem.yaml").is_file() and name.startswith(("sample/", "secret/"))
        if folder.resolve() == home.resolve() / "data" and not is_read:
            raise InputError(
                "{}: the test {} would not be read. Beside a problem.yaml, a test's name begins with sample/ "
                "or secret/; without one, it has no /",
                *(home / "judge.yaml", name),
            )
    for name, case in recipe_cases(maker).items():
        write_whole(folder / f"{name}.in", case.input)
        write_whole(folder / f"{name}.ans", case.answer)
