"""Features that may be used although a floor lacks them, each with what happens there.

A feature covers those under it. Prefer a fallback or ``@supports`` to a new line here.
"""

HARMLESS = {
    "css.properties.accent-color": "Tick boxes keep the browser's colour.",
    "css.properties.cursor": "A touch screen has no pointer to change.",
    "css.properties.text-wrap": "Lines break as usual.",
    "html.elements.details.name": "More than one of the group can be open.",
    "html.global_attributes.autocapitalize": "It is for on-screen keyboards.",
}


def is_harmless(feature):
    return any(f"{feature}.".startswith(f"{harmless}.") for harmless in HARMLESS)
