package dev.turnbook.command.storage.payload;

import java.util.function.BiConsumer;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Reaches every {@link DerivedContent}. */
@Component
public record DerivedContents(ObjectProvider<DerivedContent> stores, PendingScrub pendingScrub) {
  /** Call it wherever a conversation's payloads are deleted. */
  public void delete(String conversation) {
    for (DerivedContent store : stores) {
      if (store.delete(conversation)) {
        pendingScrub.note();
      }
    }
  }

  /** Gives the reader each item's type and JSON. */
  public void read(String conversation, BiConsumer<String, String> reader) {
    for (DerivedContent store : stores) {
      store.read(conversation).forEach(json -> reader.accept(store.type(), json));
    }
  }
}
