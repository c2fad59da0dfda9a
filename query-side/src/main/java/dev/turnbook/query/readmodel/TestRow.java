package dev.turnbook.query.readmodel;

import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.time.Instant;

/** A test, with how many chats it has and when the first of them was marked. */
public record TestRow(String id, long chats, Instant markedAt) implements Disclosing {

  @Override
  public void disclose(Disclosure disclosure) {
    disclosure.test(id);
  }
}
