// Hides the fields that other choices in their form have made pointless. Such a field's control
// has a selector in `data-hidden-when`, which may look at whether an earlier field is hidden.
// A group of fields, or a few words of a hint, may have one too.

const CONTROLS = "input, select, textarea";

/** By the server or by the browser. It stops the form, so it must stay where it can be mended. */
function isRefused(control) {
  const isChecked = !control.form.noValidate;
  return control.getAttribute("aria-invalid") === "true" || (isChecked && !control.validity.valid);
}

export function fitFields() {
  for (const each of document.querySelectorAll("[data-hidden-when]")) {
    const pointless = each.closest("form").querySelector(each.dataset.hiddenWhen);
    const part = each.matches(CONTROLS) ? each.closest(".field") : each;
    part.hidden = Boolean(pointless) && ![...part.querySelectorAll(CONTROLS)].some(isRefused);
  }
}

const setBy = (choice) => Object.entries(JSON.parse(choice.dataset.sets ?? "{}"));

function valueIn(form, name) {
  const field = form.elements[name];
  return field.type === "checkbox" ? field.checked : field.value;
}

/** The choice that stands for no values takes on those that were set by hand, to bring them back. */
function keepHandmade(chosen) {
  const { form } = chosen;
  const choices = [...form.elements[chosen.name]];
  const fits = (choice) => setBy(choice).every(([name, value]) => valueIn(form, name) === value);
  const own = choices.find(({ dataset }) => !dataset.sets || "handmade" in dataset);
  if (own === chosen || choices.some((choice) => choice !== own && fits(choice))) return;
  const values = setBy(chosen).map(([name]) => [name, valueIn(form, name)]);
  Object.assign(own.dataset, { handmade: "", sets: JSON.stringify(Object.fromEntries(values)) });
}

/** A choice that stands for other fields has their values in `data-sets`, by name. */
function setOthers({ target }) {
  if (!target.dataset.sets) return;
  keepHandmade(target);
  for (const [name, value] of setBy(target)) {
    for (const input of target.form.querySelectorAll(`[name=${name}]`)) {
      const checked = input.type === "radio" ? input.value === value : value;
      if (input.checked === checked) continue;
      input.checked = checked;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}

addEventListener("change", setOthers);
// A browser puts back what was chosen only as it shows the page again.
for (const type of ["change", "pageshow"]) addEventListener(type, fitFields);
fitFields();
