"""Backups: a zip file of every table, which either kind of database can read back."""
