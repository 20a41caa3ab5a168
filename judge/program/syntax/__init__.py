"""What a source says, read with tree-sitter. A grammar is no compiler, so nothing here rejects a program."""

from judge.program.syntax.pieces import bare, comment_spans, pieces, string_spans, without

__all__ = ["bare", "comment_spans", "pieces", "string_spans", "without"]
