export const byId = (id) => document.getElementById(id);

// Texts are appended as text nodes. Nothing on this page is ever parsed as HTML.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(label, onclick) {
  return Object.assign(element("button", "", label), { onclick });
}

export function shareCell(kind, value, note = "") {
  const bar = element("span", `bar ${kind}`);
  bar.style.setProperty("--share", `${100 * Math.min(value, 1)}%`);
  return element("td", "", value.toFixed(2), element("span", "dim", note), bar);
}

export function canCell(value, kind) {
  if (kind === "none") return element("td", "dim", "unknown");
  return shareCell("can", value, kind === "familiarity" ? " familiar" : "");
}

// A live region is read out again whenever its text is set.
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
