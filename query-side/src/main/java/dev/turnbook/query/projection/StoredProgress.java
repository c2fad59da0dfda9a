package dev.turnbook.query.projection;

import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.model.Shares;
import dev.turnbook.shared.work.Signal;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the processor's token in the read model, so that a read model which is lost or older simply
 * catches up. One process owns the read model, so there are no claims to wait out after a crash.
 */
final class StoredProgress implements TokenStore {
  private final Signal moved = new Signal();
  private final ReadModel readModel;

  StoredProgress(ReadModel readModel) {
    this.readModel = readModel;
  }

  long position() {
    return readModel.read(rows -> rows.progress(Shares.ALL));
  }

  Signal moved() {
    return moved;
  }

  @Override
  public void storeToken(@Nullable TrackingToken token, String processor, int segment) {
    readModel.update(
        rows -> rows.saveProgress(Shares.ALL, token == null ? 0 : token.position().orElseThrow()));
    moved.raise();
  }

  @Override
  public TrackingToken fetchToken(String processor, int segment) {
    return new GlobalSequenceTrackingToken(position());
  }

  @Override
  public void extendClaim(String processor, int segment) {}

  @Override
  public void releaseClaim(String processor, int segment) {}

  @Override
  public int[] fetchSegments(String processor) {
    return new int[] {0};
  }
}
