"""Ways to install Card Night: in a checkout, on a Debian server, and in containers.

These modules run before anything is installed, perhaps on the Python 3.9 that macOS comes with.
So they import the standard library alone, and no more of it than that version has.
"""
