"""The same grading, on the workers of a Dask cluster."""

from judge.grade.cluster.cluster import Cluster

__all__ = ["Cluster"]
