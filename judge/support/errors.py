"""The two ways a command fails. Each carries one message for the user, and no traceback is shown."""

from judge.support.messages import Message


class JudgeError(Exception):
    def __init__(self, template: str, *arguments: object) -> None:
        """Takes a Message, or what one is made of."""
        self.message = template if isinstance(template, Message) else Message(template, *arguments)
        super().__init__(self.message)


class InputError(JudgeError):
    """Bad input or usage. The message names the file and the cause."""


class CannotJudge(JudgeError):
    """The judge's own failure: no sandbox, a missing compiler, a broken checker."""
