// Buttons that are tapped in order. The order itself lives in the form's "order" field.
// They arrive disabled, since a tap would do nothing until this script has run.

const orderOf = (form) => form.elements.order.value.split(" ").filter(Boolean);

export function paintPicker(form) {
  const picker = form.querySelector(".picker");
  if (!picker) return;
  const buttons = [...picker.children];
  const order = orderOf(form).filter((value) => buttons.some((each) => each.value === value));
  const oneLeft = "lastIsImplied" in picker.dataset && order.length === buttons.length - 1;
  form.elements.order.value = order.join(" ");
  for (const button of buttons) {
    const place = order.indexOf(button.value) + 1;
    button.disabled = false;
    button.setAttribute("aria-pressed", place > 0);
    button.querySelector(".place").textContent = place || (oneLeft ? buttons.length : "");
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".picker button, [data-clear]");
  if (!button) return;
  const { form, value } = button;
  const order = orderOf(form);
  const toggled = order.includes(value)
    ? order.filter((each) => each !== value)
    : [...order, value];
  form.elements.order.value = "clear" in button.dataset ? "" : toggled.join(" ");
  paintPicker(form);
  form.dispatchEvent(new Event("input", { bubbles: true }));
});
