package dev.turnbook.api.grpc;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Scope;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.stub.MetadataUtils;
import io.opentelemetry.proto.collector.trace.v1.TraceServiceGrpc;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrpcTest {
  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();
  private ManagedChannel channel = channelTo(server);

  @AfterEach
  void close() {
    channel.shutdownNow();
  }

  @Test
  void spansThatCannotBeKeptAreCountedAndTheRestKept() {
    var answer =
        client(api.key())
            .export(
                TestSpan.request(
                    List.of(aTurn("chat", "q", "a"), aSpan("zeros").withId(new byte[8]))));

    assertThat(answer.getPartialSuccess().getRejectedSpans()).isEqualTo(1);
    assertThat(exchanges(api.read("chat"))).containsExactly("q>a");
  }

  @Test
  void aKeyWithTheIngestScopeIsNeeded() {
    var request = TestSpan.request(List.of(aTurn("chat", "q", "a")));

    assertThatThrownBy(() -> client("wrong").export(request))
        .hasMessageStartingWith("UNAUTHENTICATED");
    assertThatThrownBy(() -> client(server.keyOf("grpc", Scope.READ).key()).export(request))
        .hasMessageStartingWith("PERMISSION_DENIED");
  }

  @ParameterizedTest
  @ValueSource(strings = {"identity", "gzip"})
  void theSizeLimitHoldsBeforeAndAfterDecompression(String compression) {
    var client = client(api.key()).withCompression(compression);

    client.export(
        TestSpan.request(List.of(aTurn("fits", "q", "a").with("bulk", "x".repeat(11 << 20)))));
    assertThatThrownBy(
            () ->
                client.export(
                    TestSpan.request(
                        List.of(aTurn("past", "q", "a").with("bulk", "x".repeat(64 << 20))))))
        .hasMessageStartingWith("RESOURCE_EXHAUSTED");
    assertThat(api.listed("")).containsExactly("fits");
  }

  @Test
  void callsAreTimedAndRefusalsCountedAlsoWhenGrpcItselfRefuses(@TempDir Path folder) {
    try (TestServer own = new TestServer(folder, Map.of("TURNBOOK_MAX_EXPORT_MB", "10"))) {
      channel.shutdownNow();
      channel = channelTo(own);
      var small = TestSpan.request(List.of(aTurn("chat", "q", "a")));
      var large =
          TestSpan.request(List.of(aTurn("past", "q", "a").with("bulk", "x".repeat(11 << 20))));

      client(TestServer.ADMIN_KEY).export(small);
      assertThatThrownBy(() -> client("wrong").export(small));
      assertThatThrownBy(() -> client(TestServer.ADMIN_KEY).export(large));

      String calls =
          "grpc_server_calls_seconds_count{method=\"%s/Export\",status="
              .formatted(TraceServiceGrpc.SERVICE_NAME);
      await()
          .untilAsserted(
              () ->
                  assertThat(own.admin().call("GET", "/metrics").text().lines())
                      .contains(
                          calls + "\"OK\"} 1",
                          calls + "\"RESOURCE_EXHAUSTED\"} 1",
                          "turnbook_exports_refused_total{cause=\"key\"} 1.0",
                          "turnbook_exports_refused_total{cause=\"too_large\"} 1.0"));
      channel.shutdownNow(); // Or the server's stop would wait for it.
    }
  }

  private static ManagedChannel channelTo(TestServer server) {
    return Grpc.newChannelBuilderForAddress(
            "127.0.0.1", server.grpcPort(), InsecureChannelCredentials.create())
        .build();
  }

  private TraceServiceGrpc.TraceServiceBlockingStub client(String key) {
    var headers = new Metadata();
    headers.put(
        Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + key);
    return TraceServiceGrpc.newBlockingStub(channel)
        .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
  }
}
