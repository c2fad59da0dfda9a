// Brings the reader to the place that a conversation's address names.
import { markHits } from "./hits.js";
import { listKeys, useKeys } from "./keys.js";
import { fillPieces } from "./pieces.js";
import { highlightUnsourced } from "./unsourced.js";

/** How many folded parts of a turn are opened for its hits. */
const MAX_OPENED = 5;
const chat = document.querySelector("#chat");
const stepper = () => chat.querySelector(".stepper");
const entries = () => [...chat.querySelectorAll(".entry")];
const inSight = (box) => box.bottom > stepper().offsetHeight && box.top < innerHeight;
const whollyInSight = (box) => box.top >= stepper().offsetHeight && box.bottom <= innerHeight;

/** Whether the reader stepped back over the first turn, and so expects the last of the earlier ones. */
let steppedBack = false;

function unfold(inner) {
  for (let part = inner.closest("details"); part; part = part.parentElement.closest("details")) part.open = true;
}

/** Opens the parts of the target that it was asked for, and returns what must be in sight. */
function reveal(target) {
  const { reveal } = stepper().dataset;
  if (reveal === "problem") {
    const errors = [...target.querySelectorAll(".aside > summary")].filter((title) => title.textContent.startsWith("Tool error"));
    errors.slice(0, MAX_OPENED).forEach(unfold);
    [...target.querySelectorAll("[data-unsourced] > .aside")].slice(0, MAX_OPENED).forEach(unfold);
    return errors[0] ?? target.querySelector(".step.failed > summary") ?? target.querySelector(".signals");
  }
  const hits = [...target.querySelectorAll("mark.hit")];
  if (reveal !== "hit" || hits.length === 0) return target.querySelector(".step[open] > summary");
  const tools = new Set(hits.map((hit) => hit.closest(".aside, .step")).filter(Boolean));
  [...tools].slice(0, MAX_OPENED).forEach(unfold);
  const first = hits.find((hit) => hit.checkVisibility()) ?? hits[0];
  if (!first.checkVisibility()) unfold(first);
  return first;
}

/** Leaves a quarter of the screen for what came before. */
function goTo(entry, detail) {
  entry.focus({ preventScroll: true });
  if (!whollyInSight(entry.getBoundingClientRect())) {
    scrollBy(0, entry.getBoundingClientRect().top - Math.max(innerHeight / 4, stepper().offsetHeight + 8));
  }
  if (detail && !whollyInSight(detail.getBoundingClientRect())) detail.scrollIntoView({ block: "center" });
}

function land() {
  const target = chat.querySelector(".target");
  const absence = chat.querySelector(".absence");
  const atEnd = steppedBack || new URLSearchParams(location.search).get("at") === "last";
  steppedBack = false;
  if (target) goTo(target, reveal(target));
  else if (absence) absence.focus();
  else if (atEnd && entries().length > 0) goTo(entries().at(-1));
}

/** Makes "next" and "previous" count from this turn. */
function stepFrom(entry) {
  for (const link of chat.querySelectorAll("[data-beyond]")) {
    const address = new URL(link.href);
    address.searchParams.set(link.dataset.beyond, entry.dataset.turn);
    link.href = address;
  }
}

function stepTurn(by) {
  const all = entries();
  const visible = all.filter((entry) => inSight(entry.getBoundingClientRect()));
  const current = visible.find((entry) => entry.contains(document.activeElement));
  const next = current ? all[all.indexOf(current) + by] : (visible[0] ?? all[0]);
  if (next) return goTo(next);
  const page = chat.querySelector(`.pager [rel=${by > 0 ? "next" : "prev"}]`);
  steppedBack = page !== null && by < 0;
  page?.click();
}

function prepare() {
  markHits(entries(), stepper().dataset.phrases);
  chat.querySelector(".cut-hit")?.toggleAttribute("hidden", chat.querySelector(".target mark.hit") !== null);
  highlightUnsourced(chat);
  listKeys();
  fillPieces();
}

/** The reader stays put when turns arrive, and is taken back to where they were after Back. */
function onShown({ detail }) {
  prepare();
  const target = chat.querySelector(".target");
  if (!detail.live && !detail.restored) {
    chat.querySelector(".go").reset();
    land();
  } else if (detail.restored && target) reveal(target);
  const current = document.activeElement.closest(".entry") ?? target;
  if (current) stepFrom(current);
}

if (chat) {
  chat.addEventListener("focusin", ({ target }) => target.closest(".entry") && stepFrom(target.closest(".entry")));
  document.addEventListener("chat:shown", onShown);
  useKeys({ j: () => stepTurn(1), k: () => stepTurn(-1) });
  prepare();
  land();
}
