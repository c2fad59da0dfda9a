package dev.turnbook.query.readmodel;

import java.time.Instant;
import java.util.List;

/** Which chats belong to which test. */
public interface TestRows {

  /** Tests in the order of their ids' UTF-8 bytes. */
  List<TestRow> tests(String workspace, String afterId, int limit);

  List<String> testChats(String workspace, String testId);

  /** Changes one chat's places in tests, for which it need not read them. */
  interface Editor {

    void addTestChat(String workspace, String testId, String conversation, Instant markedAt);

    void removeTestChat(String workspace, String testId, String conversation);
  }
}
