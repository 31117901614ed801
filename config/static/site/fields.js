// Hides the fields that other choices in their form have made pointless. Such a field's control
// has a selector in `data-hidden-when`, which may look at whether an earlier field is hidden.

/** By the server or by the browser. It stops the form, so it must stay where it can be mended. */
function isRefused(control) {
  const isChecked = !control.form.noValidate;
  return control.getAttribute("aria-invalid") === "true" || (isChecked && !control.validity.valid);
}

export function fitFields() {
  for (const control of document.querySelectorAll("[data-hidden-when]")) {
    const pointless = control.form.querySelector(control.dataset.hiddenWhen);
    control.closest(".field").hidden = Boolean(pointless) && !isRefused(control);
  }
}

// A browser puts back what was chosen only as it shows the page again.
for (const type of ["change", "pageshow"]) addEventListener(type, fitFields);
fitFields();
