"""Tables on several processes: PostgreSQL says who runs each, and Redis carries the rest."""
