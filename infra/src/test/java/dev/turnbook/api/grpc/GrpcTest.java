package dev.turnbook.api.grpc;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrpcTest {
  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();
  private final ManagedChannel channel =
      Grpc.newChannelBuilderForAddress(
              "127.0.0.1", server.grpcPort(), InsecureChannelCredentials.create())
          .build();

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

  private TraceServiceGrpc.TraceServiceBlockingStub client(String key) {
    var headers = new Metadata();
    headers.put(
        Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + key);
    return TraceServiceGrpc.newBlockingStub(channel)
        .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
  }
}
