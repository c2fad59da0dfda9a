// Marks searched phrases in rendered text. It cuts and folds words as the server's search does.
const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{sc=${script}}`)
  .join("") + "\\u30fc\\uff70";
const LETTER = "[\\p{L}\\p{Nd}]";
const MARK = "(?![\\ufe00-\\ufe0f\\u{e0100}-\\u{e01ef}])[\\p{Mn}\\p{Mc}\\uff9e\\uff9f\\u1160-\\u11ff]";
const SPACED = `(?![${UNSPACED}])${LETTER}`;
const WORD = new RegExp(`${SPACED}(?:${SPACED}|${MARK})*|${LETTER}(?:${MARK})*`, "gu");

/** Turnbook's own labels, and model calls, which repeat the whole history. */
const NOT_SEARCHED = ".unseen, .turn-number, .rest, .signals, .made > .row, .step.llm > .inside, summary, svg";
const MAX_MARKS_PER_TURN = 500;

const fold = (word) => word.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase().replaceAll("i\u0307", "i");

/** Each turn as it was once marked. It is left alone while it stays so, and keeps the reader's selection. */
const marked = new WeakMap();
const stateOf = (entry, phrases) => `${phrases} ${entry.querySelectorAll("mark.hit").length} ${entry.textContent}`;

function wordsIn(entry) {
  const words = [];
  const walker = document.createTreeWalker(entry, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (parent.closest(NOT_SEARCHED) && !parent.closest("summary .error")) continue;
    // In JSON, an escaped line break would glue its n to the next word.
    const text = parent.closest(".value") ? node.data.replace(/\\[\\nrt]/g, "  ") : node.data;
    for (const { 0: word, index } of text.matchAll(WORD)) {
      words.push({ node, word: fold(word), start: index, end: index + word.length });
    }
  }
  return words;
}

/** The stretches of text to mark, in order. The words of a phrase make one, as far as they share a node. */
function stretches(words, phrases) {
  const found = [];
  let phraseEnd = 0;
  for (let at = 0; at < words.length && found.length < MAX_MARKS_PER_TURN; at++) {
    const continues = at < phraseEnd && found.at(-1).node === words[at].node;
    for (const phrase of phrases) {
      if (phrase.every((word, i) => words[at + i]?.word === word)) phraseEnd = Math.max(phraseEnd, at + phrase.length);
    }
    if (continues) found.at(-1).end = words[at].end;
    else if (at < phraseEnd) found.push({ ...words[at] });
  }
  return found;
}

/** Takes the phrases as a JSON array of arrays of folded words. Without any, it takes the marks away. */
export function markHits(entries, phrases = "[]") {
  for (const entry of entries) {
    const neverMarked = phrases === "[]" && !marked.has(entry);
    if (neverMarked || marked.get(entry) === stateOf(entry, phrases)) continue;
    entry.querySelectorAll("mark.hit").forEach((mark) => mark.replaceWith(...mark.childNodes));
    entry.normalize();
    for (const { node, start, end } of stretches(wordsIn(entry), JSON.parse(phrases)).reverse()) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      range.surroundContents(Object.assign(document.createElement("mark"), { className: "hit" }));
    }
    marked.set(entry, stateOf(entry, phrases));
  }
}
