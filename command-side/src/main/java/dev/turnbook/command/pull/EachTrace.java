package dev.turnbook.command.pull;

import dev.turnbook.command.integration.ProviderFailure;
import java.util.Collection;

/** Fetches traces one by one, so that one which is too large keeps no other out. */
final class EachTrace {
  interface Fetch {
    void trace(String id) throws InterruptedException;
  }

  private EachTrace() {}

  static void fetch(Collection<String> ids, Fetch fetch) throws InterruptedException {
    ProviderFailure tooLarge = null;
    for (String id : ids) {
      try {
        fetch.trace(id);
      } catch (ProviderFailure e) {
        if (e.status() != 413 && e.status() != 422) {
          throw e;
        }
        tooLarge = e;
      }
    }
    if (tooLarge != null) {
      throw tooLarge;
    }
  }
}
