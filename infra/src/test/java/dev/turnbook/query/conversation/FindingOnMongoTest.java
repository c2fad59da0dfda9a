package dev.turnbook.query.conversation;

import dev.turnbook.infra.support.Stores;
import java.util.Map;

class FindingOnMongoTest extends FindingContract {
  @Override
  Map<String, String> engines() {
    return Stores.cluster();
  }
}
