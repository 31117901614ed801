// Copies each choice in "Who is who?" into `data-chosen`, where the stylesheet can see it.

function mark() {
  for (const select of document.querySelectorAll(".match select")) {
    select.dataset.chosen = select.value;
  }
}

for (const type of ["change", "pageshow", "htmx:load"]) addEventListener(type, mark);
mark();
