"""A day in an address, as ``<day:name>``."""

from datetime import date

from django.urls import register_converter


class DayConverter:
    regex = r"2\d{3}-\d{2}-\d{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DayConverter, "day")
