// Between a form and the fields of the round that it holds.

import { isField } from "./games.js";
import { paintPicker } from "./picker.js";

export const fieldsOf = (form) =>
  Object.fromEntries([...new FormData(form)].filter(([name]) => isField(name)));

export function showFields(form, fields) {
  for (const control of [...form.elements].filter(({ name }) => isField(name))) {
    const value = fields[control.name];
    const text = value ?? control.options?.[0].value ?? "";
    if (control.type === "checkbox") control.checked = value !== undefined;
    else if (control.value !== text) control.value = text;
  }
  paintPicker(form);
}
