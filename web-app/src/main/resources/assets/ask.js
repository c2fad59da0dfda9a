// Remembers whom the reader last asked, and shows that an answer is under way.
const form = document.querySelector("#ask");

if (form) {
  const { integration, model } = form.elements;
  const memory = `ask ${form.dataset.workspace}`;
  const last = JSON.parse(localStorage.getItem(memory) ?? "{}");
  if (!model.value && [...integration.options].some(({ value }) => value === last.integration)) {
    integration.value = last.integration;
    model.value = last.model;
  }

  const showWaiting = (waiting) => {
    form.querySelector("button").disabled = waiting;
    document.querySelector("#waiting").textContent = waiting ? "Waiting for the model…" : "";
  };
  form.addEventListener("submit", () => {
    localStorage.setItem(memory, JSON.stringify({ integration: integration.value, model: model.value }));
    showWaiting(true);
  });
  addEventListener("pageshow", () => showWaiting(false));
  window.navigation?.addEventListener("navigateerror", () => showWaiting(false));

  // A reload then shows the empty form, and does not pay for the question again.
  history.replaceState(null, "", location.href);
}
