from django import template
from django.utils.safestring import SafeString

from leagues.models import League

register = template.Library()


@register.filter
def crest(league: League) -> SafeString:
    """A shield, as wide as ``--crest``."""
    return SafeString('<svg class="crest" aria-hidden="true"></svg>')
