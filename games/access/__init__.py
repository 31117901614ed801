"""The one place that says who may see, sit, host or write. Pages and sockets both ask here.

A view opens with a ``visit_…`` function, which fetches and authorises. What someone may not know
of is a 404; what they may see but not do is ``Forbidden``.
"""
