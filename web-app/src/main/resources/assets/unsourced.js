// Highlights the ids and codes that have no source. Highlights leave the page's nodes as the server sent them.
const MAX_RANGES = 500;

function* rangesIn(part) {
  const values = part.dataset.unsourced.split(" ");
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const value of values) {
      for (let at = node.data.indexOf(value); at >= 0; at = node.data.indexOf(value, at + value.length)) {
        yield new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + value.length });
      }
    }
  }
}

export function highlightUnsourced(chat) {
  if (!CSS.highlights) return;
  const highlight = new Highlight();
  CSS.highlights.set("unsourced", highlight);
  for (const part of chat.querySelectorAll("[data-unsourced]")) {
    for (const range of rangesIn(part)) {
      if (highlight.add(range).size >= MAX_RANGES) return;
    }
  }
}
