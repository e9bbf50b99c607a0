// The review queue by keyboard. Without this script each button posts its form.
const queue = document.getElementById("queue");
const keys = document.getElementById("keys");

if (queue && keys) {
  const items = [...queue.children];
  const decided = [];
  let current = items[0];
  let saving = Promise.resolve();

  const show = (item, verdict) => {
    const open = !["accept", "reject"].includes(verdict);
    item.classList.toggle("decided", !open);
    item.querySelector("[role=status]").textContent = queue.dataset[verdict] ?? "";
    for (const button of item.querySelectorAll("button")) button.hidden = (button.value === "undo") === open;
  };

  // In turn, so that an undo never overtakes what it undoes.
  const save = (item, verdict) => {
    const body = new FormData(item.querySelector("form"));
    body.set("verdict", verdict);
    saving = saving
      .then(() => fetch(location.href, { method: "POST", body, headers: { "X-Requested-With": "fetch" } }))
      .then((response) => response.status === 204, () => false)
      .then((saved) => saved || show(item, "failed"));
  };

  const decide = (item, verdict) => {
    if (!item || item.classList.contains("decided") !== (verdict === "undo")) return;
    show(item, verdict);
    save(item, verdict);
    if (verdict === "undo") {
      decided.splice(decided.indexOf(item), 1);
      return item.focus();
    }
    decided.push(item);
    const at = items.indexOf(item);
    const next = [...items.slice(at), ...items.slice(0, at)].find((one) => !one.classList.contains("decided"));
    (next ?? item).focus();
    if (!next) saving.then(() => items.every((one) => one.classList.contains("decided")) && location.reload());
  };

  const actions = {
    a: () => decide(current, "accept"),
    r: () => decide(current, "reject"),
    u: () => decide(decided.includes(current) ? current : decided.at(-1), "undo"),
    j: () => (items[items.indexOf(current) + 1] ?? document.getElementById("onward"))?.focus(),
    k: () => items[Math.max(items.indexOf(current) - 1, 0)].focus(),
    o: () => window.open(current.querySelector(".document").href),
  };

  document.addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
    // A key acts only on the proposal that visibly has the focus, and a held key decides just one.
    if (!queue.contains(event.target)) current.focus();
    else if (!event.repeat || "jk".includes(event.key)) action();
  });
  queue.addEventListener("focusin", (event) => (current = event.target.closest("li")));
  queue.addEventListener("submit", (event) => {
    event.preventDefault();
    decide(event.target.closest("li"), event.submitter.value);
  });
  // Decided proposals have left the queue, so the next page would skip as many.
  document.getElementById("onward")?.addEventListener("click", (event) => {
    if (!decided.length) return;
    event.preventDefault();
    saving.then(() => location.reload());
  });
  keys.hidden = false;
  current.focus({ preventScroll: true });
}
