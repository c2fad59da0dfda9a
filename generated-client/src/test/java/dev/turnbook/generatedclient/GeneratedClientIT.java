package dev.turnbook.generatedclient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.turnbook.infra.support.JarProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.AuditApi;
import org.openapitools.client.api.ConversationsApi;
import org.openapitools.client.api.ErasureApi;
import org.openapitools.client.api.TracesApi;
import org.openapitools.client.model.Conversation;
import org.openapitools.client.model.ConversationPage;
import org.openapitools.client.model.EraseMatchingRequest;
import org.openapitools.client.model.ImportExternalId;
import org.openapitools.client.model.ImportMessagesInner;
import org.openapitools.client.model.ListedConversation;
import org.openapitools.client.model.Message;
import org.openapitools.client.model.ModelImport;
import org.openapitools.client.model.OtlpTraces;
import org.openapitools.client.model.Part;
import org.openapitools.client.model.Problem;
import org.openapitools.client.model.Step;
import org.openapitools.client.model.Turn;

/** Uses openapi-generator's default Java client against the built jar. */
class GeneratedClientIT {
  private static final String KEY = "admin-key-of-the-tests";

  /** A turn with a tool call, and more tokens than an int holds. */
  private static final String TRACE =
      """
      {"resourceSpans": [{"scopeSpans": [{"spans": [
        {"traceId": "0af7651916cd43dd8448eb211c80319c", "spanId": "b7ad6b7169203331", "name": "invoke_agent",
         "startTimeUnixNano": "1767225600000000000", "endTimeUnixNano": "1767225602000000000",
         "attributes": [
           {"key": "gen_ai.operation.name", "value": {"stringValue": "invoke_agent"}},
           {"key": "gen_ai.conversation.id", "value": {"stringValue": "traced"}},
           {"key": "gen_ai.usage.input_tokens", "value": {"intValue": "3000000000"}},
           {"key": "input.value", "value": {"stringValue": "Where is my order?"}},
           {"key": "output.value", "value": {"stringValue": "It arrives on Friday."}}]},
        {"traceId": "0af7651916cd43dd8448eb211c80319c", "spanId": "00f067aa0ba902b7", "name": "execute_tool",
         "parentSpanId": "b7ad6b7169203331",
         "startTimeUnixNano": "1767225600500000000", "endTimeUnixNano": "1767225601000000000",
         "attributes": [
           {"key": "gen_ai.operation.name", "value": {"stringValue": "execute_tool"}},
           {"key": "gen_ai.tool.name", "value": {"stringValue": "find_order"}},
           {"key": "gen_ai.tool.call.arguments", "value": {"stringValue": "{\\"order\\": \\"A7\\"}"}}]}
      ]}]}]}
      """;

  private static final ApiClient client = new ApiClient();
  private static JarProcess server;

  private final ConversationsApi conversations = new ConversationsApi(client);

  @BeforeAll
  static void startServer(@TempDir Path folder) throws IOException {
    server = new JarProcess(folder, Map.of("TURNBOOK_ADMIN_KEY", KEY), "serve");
    client.setBasePath(server.awaitOutput("listening on (\\S+),"));
    client.setBearerToken(KEY);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void aTranscriptComesBackWithItsMetadata() throws ApiException {
    Map<String, Object> metadata = Map.of("vip", true, "shop", Map.of("tags", List.of("a", "b")));

    String id = importChat("imported", metadata);

    Conversation read = conversations.getConversation(id, null, null, null, null);
    assertThat(read.getMetadata()).isEqualTo(metadata);
    assertThat(read.getMessages().get(0).getParts().get(0).getContent()).isEqualTo("Hello");
    assertThat(new AuditApi(client).getHistory(id, null, null, null).getItems()).isNotEmpty();
  }

  @Test
  void metadataFiltersFindTheChatsThatMatchThemAll() throws ApiException {
    importChat("both", Map.of("plan", "a=b & c", "geo", Map.of("city", "Malmö")));
    importChat("one", Map.of("plan", "a=b & c", "geo", Map.of("city", "Oslo")));

    assertThat(chats(list(List.of("plan=a=b & c"), null, null))).containsOnly("both", "one");
    assertThat(chats(list(List.of("plan=a=b & c", "geo.city=Malmö"), null, null)))
        .containsExactly("both");
  }

  @Test
  void aListIsReadInPages() throws ApiException {
    for (String chat : List.of("first", "second", "third")) {
      importChat(chat, Map.of("batch", "paged"));
    }

    ConversationPage page = list(List.of("batch=paged"), 2, null);
    ConversationPage lastPage = list(List.of("batch=paged"), 2, page.getNextCursor());

    assertThat(chats(page)).containsExactly("third", "second");
    assertThat(chats(lastPage)).containsExactly("first");
    assertThat(lastPage.getNextCursor()).isNull();
  }

  @Test
  void sentTracesAreReadAsTurnsWithSteps() throws ApiException, IOException {
    new TracesApi(client).sendTraces(OtlpTraces.fromJson(TRACE), null);
    String id = importChat("traced", Map.of());

    Turn turn = conversations.getConversation(id, null, null, null, true).getTurns().get(0);

    assertThat(turn.getAssistant()).isEqualTo("It arrives on Friday.");
    assertThat(turn.getUsage().getInputTokens()).isEqualTo(3_000_000_000L);
    assertThat(turn.getSteps())
        .filteredOn(step -> step.getKind() == Step.KindEnum.TOOL)
        .extracting(Step::getInput)
        .containsExactly(Map.of("order", "A7"));
  }

  @Test
  void anObjectThatIsNotSetIsNotSentAsEmpty() throws ApiException {
    String id = importChat("to-erase", Map.of("userId", "u-1"));

    var dryRun = new EraseMatchingRequest().userId("u-1").dryRun(true);

    assertThat(new ErasureApi(client).eraseMatching(dryRun).getMatched()).containsExactly(id);
  }

  @Test
  void aRefusalIsReadAsAProblem() throws IOException {
    ApiException refusal =
        catchThrowableOfType(ApiException.class, () -> list(List.of("plan"), null, null));

    Problem problem = Problem.fromJson(refusal.getResponseBody());
    assertThat(problem.getStatus()).isEqualTo(400);
    assertThat(problem.getDetail()).startsWith("metadata needs a key and a value");
  }

  private String importChat(String chat, Map<String, Object> metadata) throws ApiException {
    Message hello =
        new Message()
            .role(Message.RoleEnum.USER)
            .addPartsItem(new Part().type("text").content("Hello"));
    ModelImport transcript =
        new ModelImport()
            .externalId(new ImportExternalId(chat))
            .metadata(metadata)
            .addMessagesItem(new ImportMessagesInner(hello));
    return conversations.importTranscript(transcript, null, null).getId();
  }

  private ConversationPage list(List<String> metadata, Integer limit, String cursor)
      throws ApiException {
    return conversations
        .listConversations()
        .metadata(metadata)
        .limit(limit)
        .cursor(cursor)
        .execute();
  }

  private static List<String> chats(ConversationPage page) {
    return page.getItems().stream().map(ListedConversation::getExternalId).toList();
  }
}
