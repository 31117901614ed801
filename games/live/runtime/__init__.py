"""The task that runs each table, and the tables that this process runs."""
