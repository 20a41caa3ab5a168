"""Plumbing that knows nothing of judging."""
