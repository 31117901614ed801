"""Seating someone who comes alone with other people."""
