// Hides the fields that other choices in their form have made pointless. Such a field's control
// has a selector in `data-hidden-when`, which may look at whether an earlier field is hidden.

export function fitFields() {
  for (const control of document.querySelectorAll("[data-hidden-when]")) {
    const pointless = control.form.querySelector(control.dataset.hiddenWhen);
    // A browser refuses to send a form with an invalid field, and cannot say so if it is hidden.
    const isInTheWay = !control.form.noValidate && !control.validity.valid;
    control.closest(".field").hidden = Boolean(pointless) && !isInTheWay;
  }
}

// A browser puts back what was chosen only as it shows the page again.
for (const type of ["change", "pageshow"]) addEventListener(type, fitFields);
fitFields();
