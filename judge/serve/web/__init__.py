"""Requests and their replies.

routes    every address, with who may use it
app       the steps of any request, from its Host header to its reply
visit     what a route's function is given
Each other module holds the functions of some routes. They run on the desk.
"""
