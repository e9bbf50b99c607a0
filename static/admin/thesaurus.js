// Opens the tree in place and suggests concepts while typing. Both also work without this script.

const tree = document.querySelector(".tree");

async function toggle(twisty) {
  const item = twisty.closest("li");
  const opening = twisty.getAttribute("aria-expanded") === "false";
  twisty.setAttribute("aria-expanded", opening);
  if (!item.querySelector("ul")) {
    const response = await fetch(`${tree.dataset.source}?open=${twisty.dataset.key}`);
    if (!response.ok || response.redirected) return location.assign(twisty.href);
    const branches = await response.text();
    if (!item.querySelector("ul")) item.insertAdjacentHTML("beforeend", branches);
  }
  item.querySelector("ul").hidden = twisty.getAttribute("aria-expanded") === "false";
}

tree?.addEventListener("click", (event) => {
  const twisty = event.target.closest(".twisty, .folder")?.parentElement.querySelector(".twisty");
  if (!twisty) return;
  event.preventDefault();
  toggle(twisty);
});

const current = tree?.querySelector(".current");
if (current) tree.scrollTop = current.offsetTop - tree.clientHeight / 2;

const suggestions = document.getElementById("concept-suggestions");
let pause;

async function suggest(field) {
  const typed = field.value;
  if (typed.length < 2 || /\(@\d+\)$/.test(typed)) return;
  const response = await fetch(`${suggestions.dataset.source}?q=${encodeURIComponent(typed)}`);
  if (!response.ok || response.redirected) return;
  const found = (await response.json()).suggestions;
  if (field.value !== typed) return;
  suggestions.replaceChildren(...found.map(({ label, value }) => new Option(label, value)));
}

document.addEventListener("input", ({ target }) => {
  if (target.list !== suggestions) return;
  clearTimeout(pause);
  pause = setTimeout(suggest, 150, target);
});

// A preview holds for what was previewed: once the form changes, it must be asked for again.
document.querySelector(".previewed")?.addEventListener("input", () => {
  document.querySelector(".preview")?.remove();
});
