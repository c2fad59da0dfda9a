// A conversation's page with the keys of its review panel, which work while the panel is open.
import "./chat.js";
import { chat, entries, focusEntry } from "./chat-view.js";
import { useKeys } from "./keys.js";

const panel = chat?.querySelector(".review");
const form = () => document.querySelector("#review-form");
const picks = (kind, within = chat) => [...within.querySelectorAll(`[data-pick=${kind}]`)];
const picked = () => chat.querySelector("[data-pick]:checked");

/** The turn that the reader is at. The focus may have gone on to the panel. */
function currentEntry() {
  const { value } = form().elements.readTurn;
  return entries().find((entry) => entry.dataset.turn === value) ?? chat.querySelector(".entry.target") ?? entries()[0];
}

/** Says what a label would go to. A turn or message that has left the page gives way to the chat. */
function showPick() {
  if (!picked()) picks("chat")[0].checked = true;
  const { pick, words } = picked().dataset;
  panel.querySelector(".picked").textContent = pick === "chat" ? "" : `On ${words}`;
}

function pick(radio) {
  if (!radio) return;
  radio.checked = true;
  showPick();
  const entry = radio.closest(".entry");
  if (!entry) return;
  focusEntry(entry);
  radio.parentElement.scrollIntoView({ block: "nearest" });
}

/** A turn without a trace is reviewed by its last message. */
function pickTurn() {
  const entry = currentEntry();
  if (entry) pick(picks("turn", entry)[0] ?? picks("message", entry).at(-1));
}

/** Steps on from the picked message, or else begins in the current turn. */
function stepMessage(by) {
  const all = picks("message");
  if (all.length === 0) return;
  const here = picks("message", currentEntry());
  pick(here.includes(picked()) ? all[all.indexOf(picked()) + by] : here.at(by > 0 ? 0 : -1));
}

function onTyping(event) {
  if (event.isComposing || !event.target.matches("textarea, input:not([type=radio])")) return;
  if (event.key === "Escape") focusEntry(currentEntry() ?? chat);
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form().querySelector("[data-save]").click();
}

/** Going to another chat or to a case would lose a comment that is not saved. */
function holdUnsaved(event) {
  const { text } = form().elements;
  if (!event.target.closest(".onward a, .add-to-suite, .is-case") || text.value.trim() === "") return;
  event.preventDefault();
  text.focus();
  panel.querySelector(".picked").textContent = "Save or clear your comment first";
}

function onFocus({ target }) {
  const entry = target.closest(".entry");
  if (!entry || !panel.open) return;
  form().elements.readTurn.value = entry.dataset.turn;
  // The chat's own keys count a turn behind the panel as in sight.
  requestAnimationFrame(() => {
    const hidden = entry.getBoundingClientRect().bottom > panel.getBoundingClientRect().top;
    const picksHere = picked()?.closest(".entry") === entry;
    if (target === entry && hidden && !picksHere && entry.matches(":focus-visible")) {
      scrollBy(0, Math.max(0, entry.getBoundingClientRect().top - innerHeight / 4));
    }
  });
}

if (panel) {
  const actions = {
    c: () => form().elements.text.focus(),
    t: pickTurn,
    m: () => stepMessage(1),
    M: () => stepMessage(-1),
    w: () => pick(picks("chat")[0]),
  };
  for (const key of "123456789") actions[key] = () => panel.querySelector(`[data-number="${key}"]`)?.click();
  useKeys(Object.fromEntries(Object.entries(actions).map(([key, action]) => [key, () => panel.open && action()])));

  panel.addEventListener("keydown", onTyping);
  chat.addEventListener("click", holdUnsaved);
  chat.addEventListener("focusin", onFocus);
  chat.addEventListener("change", showPick);
  document.addEventListener("chat:shown", showPick);
  new ResizeObserver(() => document.documentElement.style.setProperty("--review-height", `${panel.offsetHeight + 24}px`)).observe(panel);
  showPick();
}
