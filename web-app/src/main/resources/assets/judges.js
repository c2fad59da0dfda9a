const rubric = document.querySelector("[name=rubric]");
const question = document.querySelector("#rubric-question");
if (question) {
  const showQuestion = () => (question.textContent = rubric.selectedOptions[0].dataset.question ?? "");
  rubric.addEventListener("change", showQuestion);
  showQuestion();
}

// A trial runs as it was estimated, so a changed plan needs a new estimate.
document.querySelector("#plan")?.addEventListener("input", () => document.querySelector("#estimate")?.remove());

/** Changes only the progress, so that the focus stays, and loads the result at the end. */
async function followTrial() {
  const answer = await fetch(`${location.pathname}/progress`).catch(() => null);
  if (answer && answer.status < 500) {
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const progress = page.querySelector("#trial-progress[data-state=running]");
    if (!progress) return location.reload();
    document.querySelector("#trial-progress").replaceWith(progress);
  }
  setTimeout(followTrial, 1000);
}

if (document.querySelector("#trial-progress")) setTimeout(followTrial, 300);
