package dev.turnbook.query.projection;

import dev.turnbook.query.log.EventLog;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.model.Shares;
import dev.turnbook.shared.work.Signal;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the processor's token in the read model, so that a read model which is lost or older simply
 * catches up. Two nodes may project the same share without harm, so there are no claims.
 */
record StoredProgress(ReadModel readModel, Shares shares, Signal moved) implements TokenStore {
  @Override
  public void storeToken(@Nullable TrackingToken token, String processor, int segment) {
    readModel.update(rows -> rows.saveProgress(shares, EventLog.positionOf(token)));
    moved.raise();
  }

  @Override
  public TrackingToken fetchToken(String processor, int segment) {
    return EventLog.tokenAt(readModel.read(rows -> rows.progress(shares)));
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
