"""What a table does about each command and each clock: plain functions of a ``Room``."""
