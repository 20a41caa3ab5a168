"""YAML files. PyYAML is loaded only once there is one to read."""

from judge.support.yamlfile.records import parse_yaml, read_yaml

__all__ = ["parse_yaml", "read_yaml"]
