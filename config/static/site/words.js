// The scripts' own words, in the page's language. The lookups come from Django's catalogue.

export const { gettext, ngettext, pgettext } = window.django;

/** Puts values in: `fill(gettext("Round %(number)s"), { number })`. */
export function fill(text, values) {
  return window.django.interpolate(text, values, true);
}
