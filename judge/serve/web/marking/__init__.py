"""The marking pages and their forms. Each form carries a stamp of what its page showed.

overview    how far marking has come, its settings, and the history with its undo
programs    one program's marks and comments, the next one, and a group of alike ones
questions   what needs attention
second_look a student's released grade, and their request
"""
