"""`--lang`, and help and usage errors in that language. Click hands both over as finished text."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Any

import click

from judge.cli import terminal
from judge.support.messages import Message, outside

# What click and the system say by themselves. It is listed so that it gets a translation.
_OUTSIDE_WORDS = (
    Message("Options"),
    Message("Commands"),
    Message("Show the version and exit."),
    Message("Missing argument {}."),
    Message("Missing option {}."),
    Message("No such option {}."),
    Message("No such option {}. Did you mean {}?"),
    Message("No such option {}. (Did you mean one of: {}?)"),
    Message("No such command {}."),
    Message("No such command {}. Did you mean {}?"),
    Message("Option {} requires an argument."),
    Message("Got unexpected extra argument ({})"),
    Message("Got unexpected extra arguments ({})"),
    Message("Invalid value for {}: {}"),
    Message("{} is not a valid {}."),
    Message("{} is not one of {}."),
    Message("{} is not in the range {}."),
    Message("File {} is a directory."),
    Message("No such file or directory"),
    Message("Permission denied"),
    Message("Is a directory"),
    Message("Not a directory"),
    Message("No space left on device"),
)


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, terminal.translated(Message("Usage: {}", "")))

    def write_heading(self, heading: str) -> None:
        super().write_heading(terminal.translator(heading))

    def write_text(self, text: str) -> None:
        if text.startswith("\b"):  # the examples, under their heading
            mark, heading, commands = text.split("\n", 2)
            super().write_text("\n".join([mark, terminal.translator(heading), commands]))
        else:
            super().write_text("\n\n".join(map(terminal.translator, _paragraphs(text))))

    def write_dl(self, rows: Iterable[tuple[str, str]], *args: Any, **options: Any) -> None:
        def translated(meaning: str) -> str:
            words, bracket, extras = meaning.partition("  [")  # click's own, such as a default
            return terminal.translator(words) + bracket + extras

        super().write_dl([(term, translated(meaning)) for term, meaning in rows], *args, **options)


class _Context(click.Context):
    formatter_class = _Formatter


def _paragraphs(text: str | None) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in inspect.cleandoc(text or "").split("\n\n")]


def _choose_locale(context: click.Context, option: click.Parameter, chosen: str | None) -> str | None:
    if chosen:
        terminal.set_locale(chosen)
    return chosen


def lang_option(help: str, *, expose_value: bool) -> Any:
    choices = click.Choice(["en", "zh"], case_sensitive=False)
    return click.option(
        "--lang", type=choices, is_eager=True, callback=_choose_locale, expose_value=expose_value, help=help
    )


def _show_help(context: click.Context, option: click.Parameter, asked: bool) -> None:
    if asked:
        click.echo(context.get_help())
        context.exit()


# Not eager, as click's own is, so that --lang is read first.
_help_option = click.option(
    "-h", "--help", is_flag=True, expose_value=False, callback=_show_help, help="Show this message and exit."
)


def translate_usage(group: click.Group) -> None:
    for command in group, *group.commands.values():
        command.context_class = _Context
        command.short_help = _paragraphs(command.help)[0]  # whole, where click would cut it to fit
        if all(parameter.name != "lang" for parameter in command.params):
            lang_option("The language to print in; by default the locale's.", expose_value=False)(command)
        _help_option(command)


def help_texts(group: click.Group) -> Iterator[str]:
    """All that `--help` looks up in the catalogue."""
    for command in group, *group.commands.values():
        yield from _paragraphs(command.help)
        yield from (each.help for each in command.params if isinstance(each, click.Option) and each.help)
        yield from (command.epilog or "").split("\n")[1:2]


def show_error(error: click.ClickException) -> None:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
        return
    if isinstance(error, click.UsageError) and error.ctx:
        terminal.say(error.ctx.get_usage(), err=True)
        terminal.say(Message("Try '{} --help' for help.", error.ctx.command_path), err=True)
    terminal.say(err=True)
    terminal.say(Message("Error: {}", outside(error.format_message())), err=True)
