package dev.turnbook.query.projection;

import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.HeaderRows;
import dev.turnbook.query.readmodel.LogBlock;
import dev.turnbook.query.readmodel.LogProgress;
import dev.turnbook.query.readmodel.Partitions;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.axonframework.messaging.Message;
import org.axonframework.messaging.unitofwork.BatchingUnitOfWork;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the processor's token in the read model, so that a read model which is lost or older simply
 * catches up. Two nodes may project the same partition without harm, so there are no claims.
 *
 * @param moved takes each position that is reached
 * @param checkLog runs whenever the event log is opened, as after an outage
 */
record StoredProgress(
    ReadModel readModel, Partitions partitions, LongConsumer moved, Runnable checkLog)
    implements TokenStore {
  @Override
  public void storeToken(@Nullable TrackingToken token, String processor, int segment) {
    List<? extends Message<?>> batch =
        ((BatchingUnitOfWork<?>) CurrentUnitOfWork.get()).getMessages();
    LogProgress progress =
        new LogProgress(EventLog.positionOf(token), batch.get(batch.size() - 1).getIdentifier());
    readModel.update(
        rows -> {
          blocksOf(batch, rows).forEach(rows::addBlock);
          rows.saveProgress(partitions, progress);
        });
    moved.accept(progress.position());
  }

  @Override
  public TrackingToken fetchToken(String processor, int segment) {
    checkLog.run();
    return EventLog.tokenAt(readModel.read(rows -> rows.progress(partitions)));
  }

  @Override
  public void extendClaim(String processor, int segment) {}

  @Override
  public void releaseClaim(String processor, int segment) {}

  @Override
  public int[] fetchSegments(String processor) {
    return new int[] {0};
  }

  private Set<LogBlock> blocksOf(List<? extends Message<?>> batch, HeaderRows rows) {
    Set<LogBlock> blocks = new HashSet<>();
    for (Message<?> message : batch) {
      String conversation = ((DomainEventMessage<?>) message).getAggregateIdentifier();
      if (partitions.include(conversation)) {
        long position = EventLog.positionOf(((TrackedEventMessage<?>) message).trackingToken());
        EventLog.eventOf(message)
            .map(event -> event.stamp().workspace())
            .or(() -> rows.header(conversation).map(ChatHeader::workspace))
            .ifPresent(workspace -> blocks.add(LogBlock.at(workspace, position)));
      }
    }
    return blocks;
  }
}
