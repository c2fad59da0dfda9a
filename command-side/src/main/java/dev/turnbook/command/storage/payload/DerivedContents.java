package dev.turnbook.command.storage.payload;

import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Reaches every {@link DerivedContent}. */
@Component
public record DerivedContents(ObjectProvider<DerivedContent> stores, PendingScrub pendingScrub) {
  /** Call it wherever some of a conversation's payloads are deleted. */
  public void delete(String conversation) {
    remove(store -> store.delete(conversation));
  }

  public void erase(String conversation) {
    remove(store -> store.erase(conversation));
  }

  /** Gives the reader each item's type and JSON. */
  public void read(String conversation, BiConsumer<String, String> reader) {
    for (DerivedContent store : stores) {
      store.read(conversation).forEach(json -> reader.accept(store.type(), json));
    }
  }

  private void remove(Predicate<DerivedContent> removal) {
    for (DerivedContent store : stores) {
      if (removal.test(store)) {
        pendingScrub.note();
      }
    }
  }
}
