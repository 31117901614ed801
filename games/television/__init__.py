"""Putting a table or a score sheet on a television, by a code that a player confirms."""
