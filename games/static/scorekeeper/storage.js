// The browser's storage. What it will not take lasts as long as the page does.

const unstored = new Map();

export const isFragile = () => unstored.size > 0;

export function read(name) {
  try {
    return unstored.get(name) ?? JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

/** Returns whether the value will outlast the page. */
export function write(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    unstored.delete(name);
    return true;
  } catch {
    unstored.set(name, value);
    return false;
  }
}

export function erase(name) {
  unstored.delete(name);
  try {
    localStorage.removeItem(name);
  } catch {}
}

export function namesFrom(prefix) {
  const names = new Set(unstored.keys());
  try {
    for (const name of Object.keys(localStorage)) names.add(name);
  } catch {}
  return [...names].filter((name) => name.startsWith(prefix));
}
