// Tells the reader of another page about rounds that this browser holds and no sheet has.

import { fill, gettext, ngettext } from "../site/words.js";
import { allRounds, ENTERED, upgradeOldRounds } from "./rounds.js";

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

function noticeFor(address, count) {
  const notice = create("p", { className: "notice warning unsent" });
  const link = create("a", { href: address, textContent: gettext("Open the sheet") });
  const news = ngettext(
    "A round on this phone has not reached its score sheet.",
    "%(count)s rounds on this phone have not reached their score sheet.",
    count,
  );
  notice.append(fill(news, { count }), " ", link);
  return notice;
}

function show() {
  const counts = new Map();
  for (const { address, state } of allRounds()) {
    if (state !== ENTERED) counts.set(address, (counts.get(address) ?? 0) + 1);
  }
  for (const old of document.querySelectorAll(".notice.unsent")) old.remove();
  document.querySelector("main .page").prepend(...[...counts].map((each) => noticeFor(...each)));
}

upgradeOldRounds();
show();
addEventListener("storage", show);
addEventListener("pageshow", show);
