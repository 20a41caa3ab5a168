"""Sentences for people, kept as data until they are shown. Their Chinese is in zh.po."""

from judge.support.messages.message import NOTHING, Message, counted, decode_hook, joined, outside, to_data
from judge.support.messages.translator import Translator

__all__ = [
    "NOTHING",
    "Message",
    "Translator",
    "counted",
    "decode_hook",
    "joined",
    "outside",
    "to_data",
]
