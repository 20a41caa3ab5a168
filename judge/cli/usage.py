"""What every command has: `--lang`, help in that language, and no option twice. Click speaks English."""

import inspect
from collections.abc import Iterator
from copy import copy
from typing import Any

import click

from judge.cli import terminal
from judge.support.errors import InputError
from judge.support.messages import Message


class Commands(click.Group):
    """Refuses an option that is given twice, unless it takes several values. Click would keep the last."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        _refuse_repeats(self, args, context)
        return super().parse_args(context, args)

    def resolve_command(
        self, context: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(context, args)
        if command:
            _refuse_repeats(command, rest, context)
        return name, command, rest


def _refuse_repeats(command: click.Command, args: list[str], top: click.Context) -> None:
    seen = top.meta.setdefault("options", set())  # --lang may stand before the command, too
    lenient = click.Context(command, resilient_parsing=True)
    for option in command.make_parser(lenient).parse_args(list(args))[2]:
        if isinstance(option, click.Option) and not option.multiple:
            if option.name in seen:
                command.make_context(None, list(args), resilient_parsing=True)  # which applies --lang
                spelled = " / ".join([*option.opts, *option.secondary_opts])
                raise InputError("{} is given twice; give it once", spelled)
            seen.add(option.name)


class _Context(click.Context):
    def get_help(self) -> str:
        return _translated(self.command).get_help(self)


def _translated(command: click.Command) -> click.Command:
    """A copy whose texts are in the reader's language."""
    own = copy(command)
    paragraphs = [terminal.translated(Message(each)) for each in _paragraphs(command.help)]
    own.help = "\n\n".join(paragraphs)
    own.short_help = paragraphs[0]  # whole, where click would cut it to fit
    own.epilog = terminal.translated(command.epilog or "")
    own.params = list(map(copy, command.params))
    for option in own.params:
        if isinstance(option, click.Option) and option.help:
            option.help = terminal.translated(Message(option.help))
    if isinstance(own, click.Group):
        own.commands = {name: _translated(each) for name, each in own.commands.items()}
    return own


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
    if asked and not context.resilient_parsing:
        click.echo(context.get_help())
        context.exit()


# Not eager, as click's own is, so that --lang is read first.
_help_option = click.option(
    "-h", "--help", is_flag=True, expose_value=False, callback=_show_help, help="Show this message and exit."
)


def translate_usage(group: click.Group) -> None:
    for command in group, *group.commands.values():
        command.context_class = _Context
        if all(parameter.name != "lang" for parameter in command.params):
            lang_option("The language to print in; by default the locale's.", expose_value=False)(command)
        _help_option(command)


def help_texts(group: click.Group) -> Iterator[str]:
    """All that `--help` looks up in the catalogue."""
    for command in group, *group.commands.values():
        yield from _paragraphs(command.help)
        yield from (each.help for each in command.params if isinstance(each, click.Option) and each.help)


def show_error(error: click.ClickException) -> None:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
        return
    if isinstance(error, click.UsageError) and error.ctx:
        terminal.say(error.ctx.get_usage(), err=True)
        terminal.say(Message("Try '{} --help' for help.", error.ctx.command_path), err=True)
    vars(error)["message"] = terminal.translated(error.message)  # it may be the judge's own
    terminal.say(err=True)
    terminal.say(Message("Error: {}", error.format_message()), err=True)
