"""A class: who handed in what, the record of an assignment, and the grades that follow from it."""
