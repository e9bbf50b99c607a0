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

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && byId("q") && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    byId("q").focus();
  }
});

// "Typical titles" and "Why this?" unfold in place.
on("click", "a.peek", async (link, event) => {
  event.preventDefault();
  const panel = link.closest("li").querySelector(".unfolded");
  const opening = !panel.hasChildNodes();
  link.setAttribute("aria-expanded", opening);
  panel.replaceChildren();
  if (!opening) return;
  const response = await fetch(link.href, { headers: { "HX-Request": "true" } });
  if (response.ok) panel.innerHTML = await response.text();
  else location.assign(link.href);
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
  const start = selection.rangeCount && selection.getRangeAt(0).startContainer.parentElement;
  const text = selection.toString().replace(/\s+/g, " ").trim();
  if (!text || !start?.closest("article")) return null;
  return { text, citation: start.closest("[data-citation]")?.dataset.citation };
}

document.addEventListener("selectionchange", () => {
  const button = byId("copy");
  if (button) button.textContent = button.dataset[quotation() ? "selected" : "idle"];
});
on("mousedown", "#copy", (button, event) => event.preventDefault());
on("click", "#copy", async (button) => {
  const quoted = quotation();
  const citation = quoted?.citation ?? button.dataset.citation;
  await navigator.clipboard.writeText(quoted ? `“${quoted.text}” ${citation}` : citation);
  announce(button.textContent = button.dataset.done);
});
