"""The first step of intake: reads the files of a download."""
