"""Shifts Django's clock by CLOCK_SHIFT seconds, in every process with this folder on its path."""

import os
from datetime import timedelta

from django.utils import timezone

_real_now, _shift = timezone.now, timedelta(seconds=float(os.environ["CLOCK_SHIFT"]))


def now():
    return _real_now() + _shift


timezone.now = now
