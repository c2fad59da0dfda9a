package dev.turnbook.infra.axonserver.fake;

import io.axoniq.axonserver.grpc.event.Confirmation;
import io.axoniq.axonserver.grpc.event.Event;
import io.axoniq.axonserver.grpc.event.EventStoreGrpc;
import io.axoniq.axonserver.grpc.event.EventWithToken;
import io.axoniq.axonserver.grpc.event.GetAggregateEventsRequest;
import io.axoniq.axonserver.grpc.event.GetAggregateSnapshotsRequest;
import io.axoniq.axonserver.grpc.event.GetEventsRequest;
import io.axoniq.axonserver.grpc.event.GetFirstTokenRequest;
import io.axoniq.axonserver.grpc.event.GetLastTokenRequest;
import io.axoniq.axonserver.grpc.event.ReadHighestSequenceNrRequest;
import io.axoniq.axonserver.grpc.event.ReadHighestSequenceNrResponse;
import io.axoniq.axonserver.grpc.event.TrackingToken;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Events in memory, where an event's token is its place in the list. It holds no snapshots. */
final class EventStoreService extends EventStoreGrpc.EventStoreImplBase {
  private final List<Event> events = new ArrayList<>();
  private final Map<String, List<Event>> byAggregate = new HashMap<>();
  private final Set<Tracker> trackers = new HashSet<>();
  private boolean conflictOnNextAppend;

  synchronized void conflictOnNextAppend() {
    conflictOnNextAppend = true;
  }

  @Override
  public StreamObserver<Event> appendEvent(StreamObserver<Confirmation> caller) {
    Replies.tolerateCancel(caller);
    List<Event> batch = new ArrayList<>();
    return new StreamObserver<>() {
      @Override
      public void onNext(Event event) {
        batch.add(event);
      }

      @Override
      public void onError(Throwable rollback) {}

      @Override
      public void onCompleted() {
        try {
          commit(batch);
          Replies.answer(caller, Confirmation.newBuilder().setSuccess(true).build());
        } catch (StatusRuntimeException refusal) {
          caller.onError(refusal);
        }
      }
    };
  }

  @Override
  public synchronized void listAggregateEvents(
      GetAggregateEventsRequest request, StreamObserver<Event> caller) {
    Replies.tolerateCancel(caller);
    long last = request.getMaxSequence() > 0 ? request.getMaxSequence() : Long.MAX_VALUE;
    for (Event event : eventsOf(request.getAggregateId())) {
      long sequence = event.getAggregateSequenceNumber();
      if (sequence >= request.getInitialSequence() && sequence <= last) {
        caller.onNext(event);
      }
    }
    caller.onCompleted();
  }

  @Override
  public void listAggregateSnapshots(
      GetAggregateSnapshotsRequest request, StreamObserver<Event> caller) {
    caller.onCompleted();
  }

  @Override
  public synchronized void readHighestSequenceNr(
      ReadHighestSequenceNrRequest request, StreamObserver<ReadHighestSequenceNrResponse> caller) {
    long highest = eventsOf(request.getAggregateId()).size() - 1L;
    Replies.answer(
        caller, ReadHighestSequenceNrResponse.newBuilder().setToSequenceNr(highest).build());
  }

  /** The protocol asks for 0 from an empty store too. */
  @Override
  public void getFirstToken(GetFirstTokenRequest request, StreamObserver<TrackingToken> caller) {
    Replies.answer(caller, TrackingToken.newBuilder().setToken(0).build());
  }

  @Override
  public synchronized void getLastToken(
      GetLastTokenRequest request, StreamObserver<TrackingToken> caller) {
    Replies.answer(caller, TrackingToken.newBuilder().setToken(events.size() - 1L).build());
  }

  @Override
  public StreamObserver<GetEventsRequest> listEvents(StreamObserver<EventWithToken> client) {
    Replies.tolerateCancel(client);
    return new Tracker(client);
  }

  private synchronized void commit(List<Event> batch) {
    List<Event> ofAggregates =
        batch.stream().filter(event -> !event.getAggregateType().isEmpty()).toList();
    checkSequences(ofAggregates);
    for (Event event : ofAggregates) {
      byAggregate
          .computeIfAbsent(event.getAggregateIdentifier(), id -> new ArrayList<>())
          .add(event);
    }
    events.addAll(batch);
    trackers.forEach(Tracker::send);
  }

  private void checkSequences(List<Event> batch) {
    Map<String, Long> next = new HashMap<>();
    for (Event event : batch) {
      String id = event.getAggregateIdentifier();
      long expected = next.getOrDefault(id, (long) eventsOf(id).size());
      if (conflictOnNextAppend) {
        conflictOnNextAppend = false;
        expected = event.getAggregateSequenceNumber() + 1;
      }
      if (event.getAggregateSequenceNumber() != expected) {
        throw ServerError.INVALID_SEQUENCE.exception(
            "Invalid sequence number %d for aggregate %s, expected %d"
                .formatted(event.getAggregateSequenceNumber(), id, expected));
      }
      next.put(id, expected + 1);
    }
  }

  private List<Event> eventsOf(String aggregateId) {
    return byAggregate.getOrDefault(aggregateId, List.of());
  }

  /** One tracking stream: its first request says where to start, and each one adds permits. */
  private final class Tracker implements StreamObserver<GetEventsRequest> {
    private final StreamObserver<EventWithToken> client;
    private long next;
    private long permits;

    Tracker(StreamObserver<EventWithToken> client) {
      this.client = client;
    }

    @Override
    public void onNext(GetEventsRequest request) {
      synchronized (EventStoreService.this) {
        if (trackers.add(this)) {
          next = request.getTrackingToken();
        }
        permits += request.getNumberOfPermits();
        send();
      }
    }

    @Override
    public void onError(Throwable cause) {
      leave();
    }

    @Override
    public void onCompleted() {
      leave();
      client.onCompleted();
    }

    private void leave() {
      synchronized (EventStoreService.this) {
        trackers.remove(this);
      }
    }

    private void send() {
      for (; permits > 0 && next < events.size(); permits--, next++) {
        client.onNext(
            EventWithToken.newBuilder().setToken(next).setEvent(events.get((int) next)).build());
      }
    }
  }
}
