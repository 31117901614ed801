// What has been entered and not yet saved, kept in the browser so that a reload loses nothing.

import { paintPicker } from "./picker.js";

const KEY = `drafts:${location.pathname}`;
// Where storage is switched off, drafts last as long as the page does.
let kept = {};

export function drafts() {
  try {
    kept = JSON.parse(localStorage.getItem(KEY)) ?? kept;
  } catch {}
  return kept;
}

export function keepDraft(name, draft) {
  kept = { ...drafts(), [name]: draft };
  if (!draft) delete kept[name];
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {}
}

export function fieldsOf(form) {
  const { csrfmiddlewaretoken: _, ...fields } = Object.fromEntries(new FormData(form));
  return fields;
}

export function fill(form, fields) {
  for (const control of form.querySelectorAll("[name]:not([name=csrfmiddlewaretoken])")) {
    const value = fields[control.name];
    if (control.type === "checkbox") control.checked = value !== undefined;
    else control.value = value ?? control.options?.[0].value ?? "";
  }
  paintPicker(form);
}
