package dev.turnbook.query.conversation;

import java.util.Map;

class FindingOnSqliteTest extends FindingContract {
  @Override
  Map<String, String> engines() {
    return Map.of();
  }
}
