"""Tables on several processes: PostgreSQL says who runs each, and a channel layer joins them."""
