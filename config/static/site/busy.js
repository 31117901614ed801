// Shows that a form is on its way. The server carries out a repeat only once, so it is not blocked.

const PATIENCE_MS = 20000;
let giveUp;

function rest() {
  for (const button of document.querySelectorAll(".button[aria-busy]")) {
    button.removeAttribute("aria-busy");
  }
}

// On the window, so that it hears last whether a script has taken the form over.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  rest();
  event.submitter?.setAttribute("aria-busy", "true");
  clearTimeout(giveUp);
  giveUp = setTimeout(rest, PATIENCE_MS);
});

// Back brings a page out of the browser's cache just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && rest());
