"""Finds each student's programs in a class's download. It knows nothing of deadlines or decisions.

download   reads the files                       -> File
owners     says whose each file is               -> Attempt, which `attempts` gives to the record
programs   says which programs the files make    -> Submission, Question
"""
