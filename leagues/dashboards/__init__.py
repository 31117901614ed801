"""What each dashboard shows. Each reads running totals or a bounded window, never all history."""
