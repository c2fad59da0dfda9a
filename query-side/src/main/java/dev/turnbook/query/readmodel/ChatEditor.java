package dev.turnbook.query.readmodel;

/** Changes the rows of one chat. Reads see the changes made so far. */
public interface ChatEditor
    extends ChatRows,
        HeaderRows.Editor,
        TraceRows.Editor,
        TurnRows.Editor,
        DocumentRows.Editor,
        FactRows.Editor,
        SearchRows.Editor,
        TestRows.Editor {

  /**
   * Removes the conversation's traces, turns, documents, passages and places in tests. Its facts
   * stay until they are taken out of the sums.
   */
  void removeContent(String conversation);
}
