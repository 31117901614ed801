"""Celery's jobs for the games."""
