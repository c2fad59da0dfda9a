package dev.turnbook.command.provider.integration;

import static java.util.Objects.requireNonNull;

import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Collects an answer's body, and gives up on one past a size. */
final class BoundedBody implements HttpResponse.BodySubscriber<byte[]> {
  private final HttpResponse.BodySubscriber<byte[]> bytes =
      HttpResponse.BodySubscribers.ofByteArray();
  private final long maxMib;
  private Flow.@Nullable Subscription subscription;
  private long size;

  BoundedBody(long maxMib) {
    this.maxMib = maxMib;
  }

  @Override
  public CompletionStage<byte[]> getBody() {
    return bytes.getBody();
  }

  @Override
  public void onSubscribe(Flow.Subscription started) {
    subscription = started;
    bytes.onSubscribe(started);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    size += buffers.stream().mapToLong(ByteBuffer::remaining).sum();
    if (size > maxMib << 20) {
      bytes.onError(
          new ProviderFailure(
              "The provider's answer is larger than the limit of %d MiB".formatted(maxMib),
              413,
              null));
      requireNonNull(subscription).cancel();
    } else {
      bytes.onNext(buffers);
    }
  }

  @Override
  public void onError(Throwable failure) {
    bytes.onError(failure);
  }

  @Override
  public void onComplete() {
    bytes.onComplete();
  }
}
