"""The site's own settings, with a script that notes errors: WebKit's driver cannot report them."""

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.noting_errors"]

NOTE_ERRORS = b"""(() => {
  const note = (what) => {
    sessionStorage.errors = `${sessionStorage.errors || ""}${location.pathname}: ${what}\\n`;
  };
  const failed = ({ message, filename, lineno, target }) => {
    if (message) note(`${message} at ${filename}:${lineno}`);
    else if (target instanceof HTMLElement) note(`${target.src || target.href} did not load`);
  };
  addEventListener("error", failed, true);
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
  console.error = (...parts) => note(parts.join(" "));
})();
"""


def noting_errors(get_response):
    def middleware(request):
        response = get_response(request)
        # The first script of every page.
        if request.resolver_match and request.resolver_match.url_name == "script_words":
            response.content = NOTE_ERRORS + response.content
        return response

    return middleware
