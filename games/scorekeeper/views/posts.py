"""Reading the hidden fields in which a page says what it was showing."""

from django.http import HttpRequest


def posted_numbers(request: HttpRequest, name: str) -> list[int]:
    words = request.POST.get(name, "").split()
    return [int(word) for word in words if word.isdecimal() and len(word) < 10]


def posted_number(request: HttpRequest, name: str) -> int | None:
    return next(iter(posted_numbers(request, name)), None)
