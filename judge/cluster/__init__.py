"""The same grading, on the workers of a Dask cluster."""

from judge.cluster.cluster import Cluster

__all__ = ["Cluster"]
