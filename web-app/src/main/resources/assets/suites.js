// Copy buttons and sending a file work as they do in the settings.
import "./settings.js";

const suggestions = document.querySelector("#suggestions");
const all = [...(suggestions?.options ?? [])];

// The rows share one list of suggestions, which follows the kind of the row in hand.
document.querySelector("#case")?.addEventListener("focusin", ({ target }) => {
  if (target.list !== suggestions) return;
  const kind = target.closest(".assertion").querySelector("select").value;
  suggestions.replaceChildren(...all.filter((option) => option.dataset.kinds.split(" ").includes(kind)));
});
