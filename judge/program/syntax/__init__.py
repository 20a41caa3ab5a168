"""What a source says, read with tree-sitter. A grammar is no compiler, so nothing here rejects a program."""

from judge.program.syntax.pieces import bare, pieces, without

__all__ = ["bare", "pieces", "without"]
