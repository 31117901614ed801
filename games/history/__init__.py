"""What finished rounds leave behind: their stats, charts, replays and records."""
