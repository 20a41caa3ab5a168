"""Marking on the server. Its pages and forms are in `web/marking`.

pile      the programs in the order of marking, alike ones together, and who is marking which
changes   a marker's decisions, made only on what the marker has seen
"""
