// A page asks whether it is out of date only while someone can see it and is not typing in it.

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!event.target.matches(".poller")) return;
  const typing = event.detail.target.querySelector("input:focus, select:focus");
  if (document.hidden || typing) event.preventDefault();
});
