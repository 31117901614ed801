from django import template

from config.script_words import script_words_address

register = template.Library()
register.simple_tag(script_words_address)
