"""Finds each student's programs in a class's download, in three steps that `classroom` puts together.

files      reads the download                    -> File
owners     says whose each file is               -> Attempt
programs   says which program the files make     -> Handin, Attention
"""
