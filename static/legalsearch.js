// Comforts only: every page works without this file.
"use strict";

const byId = (id) => document.getElementById(id);
const announce = (text) => { byId("announcer").textContent = text; };

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

document.querySelectorAll(".scripted").forEach((element) => { element.hidden = false; });

// After a turn, say the reply and keep the keyboard where the next act begins.
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id !== "main" || !byId("reply")) return;
  announce(byId("reply").textContent);
  if (document.activeElement === document.body) byId("reply").focus({ preventScroll: true });
});

// After "Edit", typing goes on from the end of the words.
on("focusin", "#q[autofocus]", (box) => {
  if (box.value === box.defaultValue) box.setSelectionRange(box.value.length, box.value.length);
});

// A message stays until the researcher does something else.
const toast = (text) => { byId("toast").textContent = text; };
for (const type of ["keydown", "pointerdown", "wheel"]) document.addEventListener(type, () => toast(""));

// A request that fails leaves the page as it is, and says why.
function causeOf(xhr) {
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText;
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  return page.querySelector("main h1 + p")?.textContent ?? byId("toast").dataset.failed;
}
for (const type of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(type, (event) => toast(causeOf(event.detail.xhr)));
}

// "/" goes to the box, "j" and "k" along the hits, and a control may name a key of its own.
function stepThroughHits(step) {
  const hits = [...document.querySelectorAll(".hit")];
  const at = hits.indexOf(document.activeElement.closest(".hit") ?? document.querySelector(".hit:target"));
  const next = hits[at < 0 ? 0 : at + step];
  next?.querySelector("h2 a").focus();
  next?.scrollIntoView({ block: "nearest" });
}

on("keydown", "body", (body, event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = body.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (control) control.click();
  else if (event.key === "/" && byId("q")) byId("q").focus();
  else if (event.key === "j" || event.key === "k") stepThroughHits(event.key === "j" ? 1 : -1);
  else return;
  event.preventDefault();
});

// "Typical titles", "Why this?" and "Save" unfold in place.
const panelOf = (element) => element.closest("li, nav").querySelector(".unfolded");

function fold(panel) {
  const opener = panel.parentElement.querySelector(".peek[aria-expanded=true]");
  opener?.setAttribute("aria-expanded", false);
  panel.replaceChildren();
  return opener;
}

on("click", "a.peek", async (link, event) => {
  event.preventDefault();
  const panel = panelOf(link);
  const quoted = quotation();
  if (fold(panel) === link) return;
  link.setAttribute("aria-expanded", true);
  const response = await fetch(link.href, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (!response?.ok) return location.assign(link.href);
  const html = await response.text();
  if (link.getAttribute("aria-expanded") !== "true") return;
  panel.innerHTML = html;
  htmx.process(panel);
  const note = panel.querySelector("textarea");
  if (note && quoted) note.value = quoted;
  note?.focus({ preventScroll: true });
});

on("keydown", ".unfolded", (panel, event) => {
  if (event.key === "Escape") fold(panel).focus({ preventScroll: true });
});

on("saved", "form", (form, event) => {
  const opener = fold(panelOf(form));
  opener.textContent = opener.dataset.saved;
  opener.focus({ preventScroll: true });
  toast(event.detail.message);
});

// Completions under the search box.
let completing;

function closeCompletions(box) {
  completing?.abort();
  byId("completions")?.remove();
  box.setAttribute("aria-expanded", false);
  box.removeAttribute("aria-activedescendant");
  box.removeAttribute("aria-controls");
}

on("input", "[data-completions]", async (box) => {
  box.setAttribute("role", "combobox");
  closeCompletions(box);
  if (box.value.trim().length < 2) return;
  completing = new AbortController();
  const address = `${box.dataset.completions}?${new URLSearchParams({ q: box.value })}`;
  const response = await fetch(address, { signal: completing.signal }).catch(() => null);
  const list = response?.status === 200 && await response.text().catch(() => "");
  if (!list || document.activeElement !== box) return;
  box.insertAdjacentHTML("afterend", list);
  box.setAttribute("aria-expanded", true);
  box.setAttribute("aria-controls", "completions");
});

function complete(box, option) {
  closeCompletions(box);
  if (option.dataset.address) return location.assign(option.dataset.address);
  box.value = option.dataset.query;
  box.form.requestSubmit();
}

on("keydown", "[role=combobox]", (box, event) => {
  const options = [...(byId("completions")?.children ?? [])];
  const at = options.findIndex((option) => option.getAttribute("aria-selected") === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && options.length) {
    event.preventDefault();
    const next = options.at(at < 0 && step < 0 ? -1 : (at + step) % options.length);
    options.forEach((option) => option.setAttribute("aria-selected", option === next));
    box.setAttribute("aria-activedescendant", next.id);
  } else if (event.key === "Enter" && at >= 0) {
    event.preventDefault();
    complete(box, options[at]);
  } else if (event.key === "Enter" || event.key === "Escape") {
    if (event.key === "Escape" && options.length) event.preventDefault();
    closeCompletions(box);
  }
});
on("focusout", "[role=combobox]", closeCompletions);
on("mousedown", "#completions li", (option, event) => {
  event.preventDefault();
  complete(byId("q"), option);
});

// The reader steps from match to match.
const matches = [...document.querySelectorAll("mark.match")];
let matchAt = matches.indexOf(byId("match"));

function showMatch() {
  matches.forEach((match, at) => match.classList.toggle("current", at === matchAt));
  if (matchAt >= 0) byId("match-number").textContent = `${matchAt + 1} / `;
}
showMatch();

on("click", "[data-step]", (button) => {
  matchAt = (Math.max(matchAt + Number(button.dataset.step), -1) + matches.length) % matches.length;
  showMatch();
  matches[matchAt].scrollIntoView({ block: "center" });
});

// A quotation is copied with the citation of the opinion that it comes from.
function quotation() {
  const selection = getSelection();
  const text = selection.toString().replace(/\s+/g, " ").trim();
  if (!text || !byId("copy")) return null;
  const node = selection.getRangeAt(0).startContainer;
  const start = node instanceof Element ? node : node.parentElement;
  if (!start.closest("article")) return null;
  return `“${text}” ${(start.closest("[data-citation]") ?? byId("copy")).dataset.citation}`;
}

document.addEventListener("selectionchange", () => {
  const button = byId("copy");
  if (button) button.textContent = button.dataset[quotation() ? "selected" : "idle"];
});
on("mousedown", ".reader-bar :is(#copy, .peek)", (button, event) => event.preventDefault());
on("click", "#copy", async (button) => {
  await navigator.clipboard.writeText(quotation() ?? button.dataset.citation);
  announce(button.textContent = button.dataset.done);
});
