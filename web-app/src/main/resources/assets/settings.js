import { csrfToken, localiseTimes, reachBoxes } from "./app.js";

const pageOf = async (answer) => new DOMParser().parseFromString(await answer.text(), "text/html");

// Behind a TLS proxy, only the browser knows the server's address.
for (const origin of document.querySelectorAll("[data-origin]")) origin.textContent = location.origin;

for (const button of document.querySelectorAll(".copy button")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
  });
}

/** Changes only the progress, so that an open confirmation and the focus stay. */
async function followRebuild() {
  const path = "/app/settings/rebuilds";
  const answer = await fetch(path).catch(() => null);
  if (answer && answer.status < 500) {
    const progress = (await pageOf(answer)).querySelector("#progress");
    if (!progress) return location.replace(path);
    localiseTimes(progress);
    document.querySelector("#progress").replaceWith(progress);
  }
  setTimeout(followRebuild, 1000);
}

if (document.querySelector("#progress")) setTimeout(followRebuild, 300);

function notice(text, look = "") {
  return Object.assign(document.createElement("p"), { className: `notice ${look}`, textContent: text });
}

/** Posts a file as a request's body. From an earlier session, it leaves for the way back to the form. */
async function upload(address, file, body = file) {
  const { stamp } = document.querySelector("[data-stamp]").dataset;
  const headers = { "X-CSRF-Token": csrfToken(), "X-Form-Stamp": stamp, "Content-Type": "application/octet-stream" };
  if (/\.gz$/i.test(file.name)) headers["Content-Encoding"] = "gzip";
  const answer = await fetch(address, { method: "POST", headers, body, redirect: "manual" });
  if (answer.type !== "opaqueredirect") return answer;
  location.assign(`${location.pathname}?unsaved=true`);
  return new Promise(() => {});
}

/** Returns why the file was refused, or null once it is taken. */
async function refusalOf(address, file) {
  const answer = await upload(address, file);
  return answer.ok ? null : (await pageOf(answer)).querySelector("[role=alert]").textContent;
}

document.querySelector("[data-upload]")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const outcome = event.target.querySelector(".outcome");
  const [file] = event.target.querySelector("[type=file]").files;
  const button = event.target.querySelector("button");
  button.disabled = true;
  outcome.replaceChildren(notice(`Importing ${file.name}…`));
  const cause = await refusalOf(event.target.dataset.upload, file).catch(() => "It could not be sent. Choose it again.");
  if (!cause) return location.assign(location.pathname);
  outcome.replaceChildren(notice(`${file.name} was not imported. ${cause}`, "bad"));
  button.disabled = false;
  button.focus();
});

/** Returns the element that tells what became of the file. */
async function importFile(file, maxBytes, hints) {
  const refused = (cause) => notice(`Nothing was imported from ${file.name}. ${cause}`, "bad");
  if (file.size > maxBytes) return refused(`It is larger than ${maxBytes >> 20} MiB. Split it, or use ./turnbook import.`);
  const body = await file.arrayBuffer().catch(() => null);
  if (!body) return refused("It has changed or moved since you chose it. Choose it again.");
  // The rest of the name may be personal, and addresses are logged.
  hints.set("extension", file.name.match(/\.\w+(\.gz)?$/i)?.[0] ?? "");
  const answer = await upload(`${location.pathname}?${hints}`, file, body);
  const page = await pageOf(answer);
  return page.querySelector(".report") ?? refused(page.querySelector("[role=alert]").textContent);
}

document.querySelector("#import")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const input = event.target.querySelector("[type=file]");
  const button = event.target.querySelector("button");
  const report = document.querySelector("#report");
  const [file] = input.files;
  button.disabled = true;
  report.replaceChildren(notice(`Importing ${file.name}…`));
  const unanswered = "Turnbook's answer did not arrive, so the file may be imported in part. Importing it again doubles no conversation.";
  const hints = new URLSearchParams(new FormData(event.target));
  report.replaceChildren(await importFile(file, Number(input.dataset.maxBytes), hints).catch(() => notice(unanswered, "bad")));
  reachBoxes(report);
  // Disabling the button took the focus from it.
  Object.assign(report.querySelector(".notice"), { tabIndex: -1 }).focus();
  input.value = "";
  button.disabled = false;
});
