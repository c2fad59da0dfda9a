package dev.turnbook.query.paging;

import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a list. The cursor is null on the last. */
public record Page<T>(List<T> items, @Nullable String nextCursor) implements Disclosing {

  @Override
  public void disclose(Disclosure disclosure) {
    for (T item : items) {
      if (item instanceof Disclosing shown) {
        shown.disclose(disclosure);
      }
    }
  }
}
