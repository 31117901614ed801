// A correction that is half made outlasts a reload, until its round changes.

import { fieldsOf, showFields } from "./fields.js";
import { erase, read, write } from "./storage.js";

export function keepCorrection(form) {
  const name = `correction:${form.elements.round.value}`;
  const revision = form.elements.revision.value;
  const keep = () => write(name, { revision, fields: fieldsOf(form) });

  // Earlier versions kept it by the page's address and the sheet's version.
  const old = read(`drafts:${location.pathname}`)?.correction;
  erase(`drafts:${location.pathname}`);
  if (old?.version === form.dataset.draft) write(name, { revision, fields: old.fields });

  if ("wasSent" in form.dataset) keep();
  else if (read(name)?.revision === revision) showFields(form, read(name).fields);
  else erase(name);
  form.addEventListener("input", keep);
}
