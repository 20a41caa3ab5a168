"""Decisions, into the record: `overrides` reads overrides.csv, and `deciding` ties each to its work."""
