// Says on the body how the table stands, for the stylesheets: older browsers lack `:has()`.

import { all, me, one } from "./page.js";

function stage() {
  if ("started" in me()) return "over" in me() ? "over" : "playing";
  return "over" in me() ? "closed" : "waiting";
}

export function markState() {
  const { body } = document;
  body.dataset.uiStage = stage();
  body.dataset.uiPhase = one("[data-phase]")?.dataset.phase ?? "";
  body.toggleAttribute("data-ui-watching", !me().seat);
  body.toggleAttribute("data-ui-my-turn", Boolean(one("[data-my-turn]")));
  body.toggleAttribute("data-ui-between-rounds", Boolean(one("#result > *")));
  body.toggleAttribute("data-ui-configures", Boolean(one("[data-configures]")));
  for (const seat of all(".seat")) {
    seat.toggleAttribute("data-ui-mine", seat.dataset.seat === me().seat);
  }
}
