"""Every reason that intake gives for listing or ignoring a file."""

from judge.support.messages import Message

NOT_SOURCE = Message("This is not source code in a known language. Ask for the source, or give a score.")
EMPTY = Message("This file is empty. Ask for it again, or give a score.")
TOO_LARGE = Message("This file is too large to be a program's source. Ask for it again, or give a score.")
UNREADABLE = Message("This could not be read. Check its permissions, then grade again.")
LINK = Message(
    "This is a link or a special file, and was not opened. Replace it with a real file, or give a score."
)
TWICE = Message("The archive holds this path more than once. Ask for it again, or give a score.")
CLOSED_ARCHIVE = Message(
    "This kind of archive cannot be opened. Unpack it in the download, then grade again."
)
BROKEN_ARCHIVE = Message("This archive is damaged or needs a password. Ask for it again, or give a score.")
UNSAFE_ARCHIVE = Message(
    "This archive holds a link or a path that leaves it. Ask for it again, or give a score."
)
HUGE_ARCHIVE = Message("This archive unpacks past the limits. Ask for the source alone, or give a score.")
TOO_MANY = Message(
    "There are too many source files to find the program. Name its main file in overrides.csv."
)
SEVERAL = Message("More than one file could be the program. Name the one to grade in overrides.csv.")
NO_PROBLEM = Message("The name does not say which problem this is for. Name the problem in overrides.csv.")
TWO_PROBLEMS = Message("The name fits more than one problem. Name the problem in overrides.csv.")
SPARE = Message(
    "Another file was graded, and this one was not. If it should count, name it in overrides.csv."
)
SUPERSEDED = Message("A later attempt may replace this file. Name the one to grade in overrides.csv.")
ONLY_SAMPLE = Message("This is PyCharm's sample program, unchanged. Ask for the work, or give a score.")
NO_STUDENT = Message(
    "The name does not say whose this is. In overrides.csv, name the student or ignore the file."
)
TWO_STUDENTS = Message(
    "In the roster, this id is one student's and this name another's. "
    "Name the student and the file in overrides.csv, or correct the name."
)
NO_LIBARCHIVE = Message(
    "Opening .7z and .rar needs libarchive. Run `sudo apt install libarchive-tools`, then grade again."
)
EARLIER = Message(
    "An earlier attempt may count, and it is not clear what to grade in it. "
    "Name the file that counts in overrides.csv."
)

# Why a grade waits, when the judge had to choose and its choice did badly.
PICKED = Message(
    "The first file was tried, without full marks. Another may be the program: name it in overrides.csv."
)
TAKEN_OUT = Message(
    "Code from a text box or a notebook did not earn full marks. To accept that, name it in overrides.csv."
)
DATA_LEFT_OUT = Message(
    "The program did not earn full marks. It was run without the other files listed here, which look like a "
    "ready-made input or output, or are too large. To accept its score, name the program in overrides.csv."
)
OWN_DATA = Message(
    "The first file did not earn full marks, and may have read its own data files otherwise than at home. "
    "To accept its score, name it in overrides.csv."
)
GATHERED = Message(
    "The judge chose what to compile, and it failed. To accept that, name the first file in overrides.csv."
)
SPLIT = Message(
    "The first file did not earn full marks, and the program may be spread over several attempts. "
    "Put its files in one attempt in the download, give a score, or accept what it earned."
)

# The rules by which a file is ignored.
CLUTTER = Message("It was left by an operating system, an editor or a build tool.")
SAMPLE = Message("It is PyCharm's sample program, unchanged.")
BLANK = Message("It is empty.")
UNUSED = Message("No program that is graded uses it.")
COPY = Message("It is a copy of a program that is graded.")
OTHER_PROBLEM = Message("It is named for a problem that is not being graded.")
REPLACED = Message("A later attempt replaces it.")
SETTLED = Message("It is settled in overrides.csv.")
WITHDRAWN = Message("It is withdrawn.")
INCIDENTAL = Message("It is nobody's, and is a README, data, a project file or a binary.")
