// The sheet as the page has it, which may be behind the server's.

export function sheet() {
  const data = document.getElementById("sheet").dataset;
  return {
    address: data.address,
    // Only for those who may write on it.
    action: data.action,
    next: Number(data.next ?? 0),
    isFinished: "finished" in data,
    isReadable: "keys" in data,
    keys: data.keys?.split(" ") ?? [],
    names: JSON.parse(data.names ?? "{}"),
    limits: JSON.parse(data.limits ?? "{}"),
  };
}

export const entryForm = () => document.getElementById("entry");

export const csrfToken = () =>
  document.querySelector("#sheet-actions [name=csrfmiddlewaretoken]").value;

export const refresh = () => htmx.trigger("#poller", "refresh");
