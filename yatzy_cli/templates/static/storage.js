// What a page leaves for the next one. In a browser that allows no storage, it lasts as long as the page.
const unstored = new Map();

export function recall(name) {
  try {
    return unstored.has(name) ? unstored.get(name) : localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, value);
  } catch {
    unstored.set(name, value);
  }
}
