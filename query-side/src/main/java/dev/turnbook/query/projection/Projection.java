package dev.turnbook.query.projection;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.LiveReadModel;
import dev.turnbook.query.readmodel.Partitions;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.SetAsideRows;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.failure.SetAside;
import dev.turnbook.shared.failure.SetAsideWork;
import dev.turnbook.shared.work.WakeUp;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Keeps this node's partitions of every generation up to date, so that any of them can go live. */
@Component
public class Projection implements SmartLifecycle, SetAsideWork {
  private static final Logger log = LoggerFactory.getLogger(Projection.class);

  private final Map<ReadModel, GenerationFollower> followers = new ConcurrentHashMap<>();
  private final WakeUp moved = new WakeUp();
  private final LiveReadModel live;
  private final ChatReaders readers;
  private final EventLog eventLog;
  private final Clock clock;
  private volatile Partitions partitions = Partitions.ALL;
  private volatile boolean running;

  Projection(LiveReadModel live, ChatReaders readers, EventLog eventLog, Clock clock) {
    this.live = live;
    this.readers = readers;
    this.eventLog = eventLog;
    this.clock = clock;
  }

  public synchronized void follow(ReadModel generation) {
    GenerationFollower follower =
        new GenerationFollower(
            generation, new Projector(generation, readers, eventLog, clock), eventLog, moved);
    followers.put(generation, follower);
    if (running) {
      follower.start(partitions);
    }
  }

  public synchronized void leave(ReadModel generation) {
    requireNonNull(followers.remove(generation)).stop();
  }

  /**
   * The position in the event log up to which everything is projected in the live generation, by
   * any node.
   */
  public long position() {
    return position(live.generation());
  }

  public long position(ReadModel generation) {
    GenerationFollower follower = followers.get(generation);
    return follower == null ? 0 : follower.position();
  }

  /** How many events up to a position this node has yet to project live. It asks no database. */
  public long behind(long position) {
    GenerationFollower follower = followers.get(live.generation());
    return follower == null ? 0 : position - follower.reachedHere().orElse(position);
  }

  /** The least position of any generation. */
  public long slowestPosition() {
    return followers.values().stream().mapToLong(GenerationFollower::position).min().orElse(0);
  }

  /**
   * Projects all that the event log has of one conversation into every generation, ahead of any
   * backlog.
   */
  public void catchUp(String conversation) {
    followers.values().forEach(follower -> follower.projector().catchUp(conversation));
  }

  /** Raised when this node moves a position. */
  public WakeUp progress() {
    return moved;
  }

  /** Whether a generation is no longer followed, after a failure that nothing mends. */
  public boolean isLost() {
    return followers.values().stream().anyMatch(GenerationFollower::isLost);
  }

  public Partitions partitions() {
    return partitions;
  }

  /** From now on this node projects these partitions alone. */
  public synchronized void take(Partitions next) {
    if (!next.equals(partitions)) {
      partitions = next;

      if (running) {
        followers.values().forEach(follower -> follower.start(next));
      }
    }
  }

  @Override
  public List<SetAside> listSetAside() {
    return live.read(SetAsideRows::setAside);
  }

  @Override
  public int retrySetAside() {
    List<SetAside> conversations = listSetAside();
    conversations.forEach(conversation -> catchUp(conversation.id()));
    if (!conversations.isEmpty()) {
      // No batch may follow, and the sums keep the names of what has expired until they are folded.
      followers.values().forEach(follower -> follower.projector().foldSums());
    }
    return conversations.size();
  }

  @Override
  public synchronized void start() {
    try {
      retrySetAside();
    } catch (Outage e) {
      log.warn("Reads wait for the read model, which is out: {}", e.getMessage());
    }
    running = true;
    followers.values().forEach(follower -> follower.start(partitions));
  }

  @Override
  public synchronized void stop() {
    running = false;
    followers.values().forEach(GenerationFollower::stop);
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  /** Starts before the web server and stops after it. */
  @Override
  public int getPhase() {
    return 0;
  }
}
