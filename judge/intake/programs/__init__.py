"""The third step of intake: says which programs the files of one student make."""
