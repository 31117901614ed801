"""Keeps an open page up to date, at no cost while nothing changes.

A page is drawn from ``subjects``, and carries a ``stamp`` of their versions. Its socket, the
``consumer``, joins a group for each. The ``watcher`` tells a group when its version is out of date,
and the page then asks its own view again, which decides what this reader may see.
"""
