"""Between a table and the database: committing, loading and announcing."""
