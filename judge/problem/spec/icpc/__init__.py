"""The ICPC problem package format, in its legacy and 2025-09 versions and the drafts between them."""
