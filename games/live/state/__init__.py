"""What a live table is, in the database and in memory. Nothing here does I/O."""
