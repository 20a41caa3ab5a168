"""A request that is not carried out."""

from collections.abc import Sequence

from judge.support.messages import Message

NOT_FOUND = Message("There is no such page.")


class Refusal(Exception):
    def __init__(
        self, status: int, message: Message = NOT_FOUND, *, field: str = "", choices: Sequence[str] = ()
    ) -> None:
        """The message is shown beside the `field`, with any `choices` for the program's main file."""
        super().__init__(message)
        self.status, self.message, self.field, self.choices = status, message, field, choices


def not_for_this_account() -> Refusal:
    return Refusal(403, Message("This is not for your account."))
