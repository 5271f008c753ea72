// What this page knows of its table, shared by the scripts that read and change it.

/** `table` (its URL), `screen`, `look`, `expect` and `standing`, as the server last gave them. */
export const page = JSON.parse(document.getElementById("live").textContent);

/** Resolves once the screen shows what the viewer last picked. The socket replaces it. */
page.settled = () => Promise.resolve();

export function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}
