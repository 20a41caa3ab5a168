"""`judge serve`: students hand in, and the teacher runs the assignment, in a browser.

starting    from the command to a listening server
web         requests: who may make each, and the page or reply that it gets
site        all that one server holds, which only the `desk` thread touches
marking     the order of marking, who has which program, and what a marker has seen
served      one assignment: its record, and each student's standing
judging     the problems as they are in force, the queue, and the machines
accounts    people, passwords and sessions
"""
