"""Reads a Java class file, as far as the judge needs. A broken one raises LookupError or struct.error."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

_UTF8, _LONG, _DOUBLE, _CLASS = 1, 5, 6, 7
_MEMBERS = 9, 10, 11  # references to a field, a method and an interface's method
_LAYOUTS = {3: "4x", 4: "4x", 5: "8x", 6: "8x", 15: "BH"}
_LAYOUTS |= dict.fromkeys((7, 8, 16, 19, 20), "H") | dict.fromkeys((*_MEMBERS, 12, 17, 18), "HH")

_LDC, _LDC_W, _ALOAD_0, _IINC, _TABLESWITCH, _LOOKUPSWITCH, _WIDE = 18, 19, 42, 132, 170, 171, 196
_INVOKES = 182, 183, 184
_OPERAND_BYTES = {
    **dict.fromkeys((16, 18, *range(21, 26), *range(54, 59), 169, 188), 1),
    **dict.fromkeys((17, 19, 20, 132, *range(153, 169), *range(178, 185), 187, 189, 192, 193, 198, 199), 2),
    197: 3,
    185: 4,
    186: 4,
    200: 4,
    201: 4,
}


class Member(NamedTuple):
    owner: str
    name: str
    descriptor: str


class Declared(NamedTuple):
    """A field or a method of the class itself."""

    flags: int
    name: str
    descriptor: str
    code: bytes


class ClassFile:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 8
        self._texts: dict[int, str] = {}
        self._constants: dict[int, tuple[int, ...]] = {}
        index, (count,) = 1, self._take("H")
        while index < count:
            (tag,) = self._take("B")
            if tag == _UTF8:
                self._texts[index] = self._bytes("H").decode(errors="replace")
            self._constants[index] = tag, *self._take(_LAYOUTS[tag] if tag != _UTF8 else "")
            index += 2 if tag in (_LONG, _DOUBLE) else 1
        own, parent, interfaces = self._take("2x3H")
        self.name = self._class(own)
        self.parents = [self._class(each) for each in (parent, *self._take(f"{interfaces}H")) if each]
        self.declared = [self._declared() for _fields_then_methods in "12" for _ in range(*self._take("H"))]

    @property
    def used(self) -> set[Member]:
        """Every field and method that it names."""
        return {self._member(index) for index, (tag, *_) in self._constants.items() if tag in _MEMBERS}

    def takers_of_classes(self) -> Iterator[Member | None]:
        """For each `X.class` in the code, the method that is called next, or None if more is done first."""
        for method in self.declared:
            holds_class = False
            for opcode, operand in _instructions(method.code):
                if holds_class and opcode != _ALOAD_0:
                    holds_class = False
                    yield self._member(operand) if opcode in _INVOKES else None
                if opcode in (_LDC, _LDC_W):
                    holds_class = self._constants[operand][0] == _CLASS

    def _declared(self) -> Declared:
        flags, name, descriptor, count = self._take("4H")
        attributes = {self._texts[self._take("H")[0]]: self._bytes("I") for _ in range(count)}
        body = attributes.get("Code", b"")
        code = body[8 : 8 + int.from_bytes(body[4:8])]
        return Declared(flags, self._texts[name], self._texts[descriptor], code)

    def _class(self, index: int) -> str:
        return self._texts[self._constants[index][1]]

    def _member(self, index: int) -> Member:
        owner, name_and_type = self._constants[index][1:3]
        name, descriptor = self._constants[name_and_type][1:3]
        return Member(self._class(owner), self._texts[name], self._texts[descriptor])

    def _take(self, layout: str) -> tuple[int, ...]:
        values = struct.unpack_from(">" + layout, self._data, self._at)
        self._at += struct.calcsize(">" + layout)
        return values

    def _bytes(self, layout_of_size: str) -> bytes:
        (size,) = self._take(layout_of_size)
        self._at += size
        return self._data[self._at - size : self._at]


def _instructions(code: bytes) -> Iterator[tuple[int, int]]:
    """Each one's opcode, and its operands as one number."""
    at = 0
    while at < len(code):
        opcode, at = code[at], at + 1
        size = _OPERAND_BYTES.get(opcode, 0)
        yield opcode, int.from_bytes(code[at : at + size])
        if opcode == _WIDE:
            size = 5 if code[at] == _IINC else 3
        elif opcode in (_TABLESWITCH, _LOOKUPSWITCH):
            at += -at % 4 + 4  # past the padding and the default
            first, last = struct.unpack_from(">2i", code, at)
            size = 8 + 4 * (last - first + 1) if opcode == _TABLESWITCH else 4 + 8 * first
        at += max(size, 0)
