// The sheet on which a player writes a rule. It stays open until the table has taken the rule.

import { gettext } from "../site/words.js";
import { all, on, onClick, one } from "./page.js";
import { send } from "./socket.js";

export function takeNewRules() {
  const sheet = one("#new-rule");
  const input = one("input", sheet);
  const error = one("[role=alert]", sheet);
  const banners = one("#banners");
  let isSent = false;

  // The table's own toast would lie behind the sheet.
  function showError(text) {
    error.textContent = text;
    error.hidden = !text;
  }

  onClick("[data-open=new-rule]", () => input.focus());
  one("#new-rule-form").addEventListener("submit", (event) => {
    event.preventDefault();
    isSent = send({ do: "add_rule", text: input.value });
    showError(isSent ? "" : gettext("Not connected, so that was not sent."));
  });
  on("signal:refused", ({ text, stale }) => {
    if (!sheet.open || stale) return;
    isSent = false;
    showError(text);
  });
  on("table:updated", () => {
    if (one("#added-rules [data-open]")) return;
    banners.removeAttribute("data-ui-declined");
    if (!sheet.open) return;
    if (!isSent) return showError(gettext("You cannot add a rule now."));
    for (const dialog of all("dialog")) dialog.close();
    input.value = "";
    isSent = false;
  });
  sheet.addEventListener("close", () => {
    showError("");
    banners.toggleAttribute("data-ui-declined", Boolean(one(".offer", banners)));
  });
}
