// Parts that every view uses. Text only ever enters the page as text nodes, never as HTML.

const SETTLING = [100, 400, 800, 1400]; // milliseconds at which a notebook may still scroll by itself

export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...children.filter((child) => child !== null && child !== false));
  return node;
}

export const box = (className, ...children) => element("div", { className }, ...children);
export const labelled = (text, control) => element("label", {}, text, control);
export const button = (text, onclick, title = "") => element("button", { onclick, title }, text);
export const figure = (value) => (+value.toFixed(2)).toLocaleString("en-US");
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const isOnSlide = (node) => Boolean(getComputedStyle(node).getPropertyValue("--on-slide"));

/** Call back when a notebook becomes a deck, or stops being one. The result ends that. */
export function watchForSlide(node, changed) {
  let was = isOnSlide(node);
  const watcher = new ResizeObserver(() => was !== (was = isOnSlide(node)) && changed(was));
  watcher.observe(node);
  return () => watcher.disconnect();
}

// A button that is really disabled drops the keyboard focus, and the next key would hit the notebook.
export const setEnabled = (control, on) => control.setAttribute("aria-disabled", String(!on));

export function menu(name, options, value, onchange) {
  const entries = Array.isArray(options) ? options.map((o) => [o, o]) : Object.entries(options);
  const choices = entries.map(([value, text]) => element("option", { value }, text));
  return Object.assign(element("select", { onchange, "aria-label": name }, ...choices), { value });
}

export function boardField(value, submit) {
  const field = element("input", { type: "text", className: "ft-field", value, spellcheck: false, "aria-label": "Board" });
  field.addEventListener("keydown", (event) => event.key === "Enter" && submit());
  // A one-line field would run the rows of a pasted board together.
  field.addEventListener("paste", (event) => {
    const rows = event.clipboardData.getData("text").split(/\r?\n/).filter((row) => row.trim());
    if (rows.length < 2) return;
    event.preventDefault();
    field.value = rows.join("/");
  });
  return field;
}

/** Set up a view's root. `keys` maps a key to what it does while the view has the focus. */
export function mount(el, line, className, label, keys) {
  const alert = element("div", { className: "ft-alert", role: "alert" });
  const [working, back] = ["ft-working", "ft-back ft-row"].map((name) => box(name));
  const root = element("div", { className: `ft-view ${className}`, tabIndex: 0, role: "group", "aria-label": label });
  root.addEventListener("keydown", (event) => {
    const forNotebook = event.key === "Escape" || (event.key === "Enter" && event.shiftKey);
    if (forNotebook || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    if (event.target.matches("input:not([type=checkbox]), select, textarea")) return;
    const presses = [" ", "Enter"].includes(event.key) && event.target.matches("button, input, summary");
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (presses || !Object.hasOwn(keys, key)) return;
    event.preventDefault();
    root.focus({ preventScroll: true }); // or the next Enter would press a button
    keys[key]({ shiftKey: event.shiftKey && !isOnSlide(root) }); // on a slide, a plain arrow is the clicker's
  });
  // The notebook takes the focus on a mouse press, so the view takes it back.
  root.addEventListener("click", (event) => {
    if (!root.contains(document.activeElement)) (event.target.closest("button, input, select, textarea") ?? root).focus({ preventScroll: true });
    const leftOnButton = event.detail > 0 && document.activeElement.matches("button, [type=checkbox]");
    if (leftOnButton || !root.contains(document.activeElement)) root.focus({ preventScroll: true });
  });
  root.append(working, back);
  el.append(root);
  keepTopInSight(root);

  /** Call the kernel. On a failure, show the message and what still `stands`, and give null. */
  async function ask(name, args = {}, stands = "") {
    const slow = setTimeout(() => (working.textContent = "Working…"), 1000);
    root.setAttribute("aria-busy", "true");
    const reply = await line.call(name, args);
    clearTimeout(slow);
    working.textContent = "";
    root.setAttribute("aria-busy", String(line.waiting.size > 0));
    alert.replaceChildren(...(reply.error ? [reply.error, box("ft-stands", stands)] : []));
    return reply.error ? null : reply;
  }

  function keep(work) {
    back.replaceChildren();
    line.keep(work);
  }

  /** Say that work from an earlier view has been brought back, and offer to drop it. */
  function announce(noun, startAfresh) {
    if (line.hasKernel) back.replaceChildren(`Your ${noun} is back, as you left it.`, button("Start afresh", startAfresh));
  }

  alert.textContent = line.showing.error ?? "";
  return { root, alert, ask, keep, announce, opening: line.showing };
}

/** Shift + Enter scrolls on to the next cell, and can push the top of a new view out of the window. */
function keepTopInSight(root) {
  const watcher = new IntersectionObserver(([{ isIntersecting, boundingClientRect, intersectionRect }]) => {
    if (isIntersecting && intersectionRect.top > boundingClientRect.top + 1) root.scrollIntoView({ block: "start" });
    watcher.disconnect();
  });
  const timers = SETTLING.map((time) => setTimeout(() => watcher.observe(root), time)), signal = AbortSignal.timeout(SETTLING.at(-1));
  for (const type of ["wheel", "keydown", "pointerdown"]) addEventListener(type, () => timers.forEach(clearTimeout), { capture: true, signal });
}

/** This way needs no permission, and works on a page without HTTPS. */
export function copy(text) {
  const listening = new AbortController();
  addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true, signal: listening.signal });
  const isDone = document.execCommand("copy");
  listening.abort();
  return isDone;
}

export function download({ name, content }) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}
