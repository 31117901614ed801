"""How the site is doing, for the status page, ``cardnight doctor`` and monitors."""
