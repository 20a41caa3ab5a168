"""results.json."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from judge.model import FORMAT_VERSION, Record, Results
from judge.support.errors import InputError
from judge.support.files import replacing
from judge.support.messages import Message, decode_hook, to_data

RESULTS = "results.json"


class LaterFormat(InputError):
    pass


class _Version(Record, frozen=True):
    format_version: int
    messages: dict[str, Any] = {}  # what each English sentence was made of


def read_results(folder: Path) -> Results:
    path = folder / RESULTS
    try:
        content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        head = msgspec.json.decode(content, type=_Version)
        version = head.format_version
        if version > FORMAT_VERSION:
            raise LaterFormat(
                "{}: written by a later release of the judge (format {}); upgrade it", path, version
            )
        message = cache(lambda kind, sentence: decode_hook(kind, head.messages.get(sentence, sentence)))
        return msgspec.json.decode(content, type=Results, dec_hook=message)
    except OSError as error:
        raise InputError("{}: {}; `judge grade` writes it", path, error.strerror) from error
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError("{}: not the judge's results: {}", path, error) from error


def write_results(results: Results, folder: Path) -> None:
    """One submission a line, so that the file suits `diff` and is never in memory whole."""
    messages: dict[str, Any] = {}

    def sentence(message: Message) -> str:
        if message.template and message not in messages:
            messages[str(message)] = to_data(message)
        return str(message)

    head = msgspec.to_builtins(msgspec.structs.replace(results, submissions=()), enc_hook=sentence)
    del head["submissions"]
    with replacing(folder / RESULTS) as stream:
        stream.write(msgspec.json.encode(head).removesuffix(b"}") + b',"submissions":[')
        for number, submission in enumerate(results.submissions):
            stream.write((b",\n" if number else b"\n") + msgspec.json.encode(submission, enc_hook=sentence))
        stream.write(b'\n],"messages":' + msgspec.json.encode(messages) + b"}\n")
