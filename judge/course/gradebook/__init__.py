"""From work, judgements and decisions to grades, as pure functions. A decision is applied here and only here.

holding    which decisions hold, and which were made for other work
lateness   how late each submission is, and which ones compete
ruling     one student's competing submissions and open questions, once the decisions are applied
answers    a judgement, once the groups of questions about its outputs are answered
counting   the submission that counts, once those are judged
marks      a program's marks by criterion, and the comments on it
grades     penalties, adjustments and totals
ranking    scoreboards
term       a course's totals
"""
