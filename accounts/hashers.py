from django.contrib.auth.hashers import Argon2PasswordHasher


class LeanArgon2(Argon2PasswordHasher):
    """OWASP's parameters. Django's take 100 MiB a hash, and a party logs in all at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
