const localTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Shows the times under an element in the reader's own zone. */
export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    if (!Number.isNaN(date.getTime())) time.textContent = localTime.format(date);
  }
}

/** The token that a script's POST sends as X-CSRF-Token. */
export const csrfToken = () => document.querySelector("[name=csrf]").value;

localiseTimes(document);

document.querySelector("[data-switch-theme]")?.addEventListener("click", () => {
  const page = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (page.dataset.theme ?? system) === "dark" ? "light" : "dark";
  page.dataset.theme = next;
  if (next === system) delete localStorage.theme;
  else localStorage.theme = next;
});
