"""YAML files. PyYAML is loaded only once there is one to read."""

from judge.yamlfile.reading import parse_yaml, read_yaml

__all__ = ["parse_yaml", "read_yaml"]
