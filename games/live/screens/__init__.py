"""What a table looks like: each region of its page, as a template and the value that fills it.

Values are immutable, so an unchanged region is neither rendered nor sent again. They are built
from views, so no template can reach a hidden card.
"""
