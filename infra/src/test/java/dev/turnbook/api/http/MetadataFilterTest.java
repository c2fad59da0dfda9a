package dev.turnbook.api.http;

import static dev.turnbook.infra.support.Chats.user;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataFilterTest {
  private final Api api = TestServer.shared().newWorkspace();

  @BeforeEach
  void importChats() {
    Map<String, Object> metadata = Map.of("plan", "gold", "sum", "1=1", "note", "metadata=a=b");
    api.importWith("gold", Map.of("metadata", metadata), user("q")).ok();
    api.importWith("free", Map.of("metadata", Map.of("plan", "free", "sum", "1=1")), user("q"))
        .ok();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "metadata.plan=gold",
        "metadata=plan=gold",
        "metadata=plan%3dgold",
        "metadata=sum%3D1%3D1&metadata=plan%3Dgold",
        "metadata.sum=1=1&metadata=plan=gold",
        "metadata.note=metadata=a=b"
      })
  void bothSpellingsFindTheSame(String query) {
    assertThat(api.listed(query)).containsExactly("gold");
  }

  @ParameterizedTest
  @CsvSource({
    "/conversations?metadata=plan&limit=1, metadata needs a key and a value",
    "/conversations?metadata=plan=gold&metadata.plan=free, more than once",
    "/stats?metadata=plan=gold, is no query parameter"
  })
  void aFilterThatCannotBeMeantIsRefused(String path, String detail) {
    assertThat(api.get(path).refusal()).startsWith("400").contains(detail);
  }

  @Test
  void theAccessLogFindsASearchByItsValue() {
    api.listed("metadata=plan=gold");

    assertThat(api.accesses("value=gold")).containsExactly("search GET /conversations 200");
  }
}
