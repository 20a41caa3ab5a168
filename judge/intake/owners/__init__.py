"""The second step of intake: says whose each file is."""
