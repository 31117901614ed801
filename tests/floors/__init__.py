"""``make lint-browsers``: holds styles, scripts and markup to the oldest browsers that must work.

It asks MDN's browser-compat-data about each feature that a file uses. See docs/browsers.md.
"""
