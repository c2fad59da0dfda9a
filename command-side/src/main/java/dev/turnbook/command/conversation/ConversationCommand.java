package dev.turnbook.command.conversation;

import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.event.TraceShare;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadRef;
import java.time.Instant;
import java.util.List;
import org.axonframework.modelling.command.TargetAggregateIdentifier;
import org.jspecify.annotations.Nullable;

/** A request to one conversation. Content is stored first, and commands point to it. */
public sealed interface ConversationCommand extends AggregateCommand {
  /** The command bus's name for every command but {@link OpenChat}, which creates the aggregate. */
  String CHANGE = "change-conversation";

  /** Calls the method of {@link Decision} that holds this command's rule. */
  void decide(Decision decision);

  Envelope envelope();

  @Override
  @TargetAggregateIdentifier
  default String aggregateId() {
    return envelope().conversation();
  }

  /** What every command carries: its conversation's id, its caller, and the server's time. */
  record Envelope(String conversation, Caller caller, Instant at) {}

  /** Must be a chat's first command. */
  record OpenChat(Envelope envelope, @Nullable PayloadRef chatId) implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.open(this);
    }
  }

  /** Adds spans to the chat's share of a trace. */
  record AddSpans(Envelope envelope, TraceShare trace, PayloadRef spans)
      implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.addSpans(this);
    }
  }

  /** Replaces the chat's share of a trace, with nothing when {@code spans} is absent. */
  record RestateTrace(Envelope envelope, TraceShare trace, @Nullable PayloadRef spans)
      implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.restate(this);
    }
  }

  /**
   * Imports a transcript. Without {@code metadata} the earlier metadata stays, and without {@code
   * startedAt} the conversation starts at the time of its first import.
   */
  record ImportTranscript(
      Envelope envelope,
      PayloadRef messages,
      @Nullable PayloadRef instructions,
      @Nullable PayloadRef metadata,
      @Nullable Instant startedAt,
      Precondition precondition)
      implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.importTranscript(this);
    }
  }

  /** Sent once for each test that the chat joins. */
  record MarkAsTest(Envelope envelope, PayloadRef testId) implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.mark(this);
    }
  }

  /** Undoes one {@link MarkAsTest}. */
  record LiftTestMark(Envelope envelope, PayloadRef testId) implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.lift(this);
    }
  }

  /** Adds a posted score. The outcome is STALE if the chat is no conversation. */
  record RecordScore(Envelope envelope, PayloadRef score, @Nullable String traceId)
      implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.score(this);
    }
  }

  /** Takes back the score in a payload. The outcome is STALE if the chat is no conversation. */
  record WithdrawScore(Envelope envelope, PayloadRef score, @Nullable String traceId)
      implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.withdrawScore(this);
    }
  }

  /** Adds a comment. The outcome is STALE if the chat is no conversation. */
  record RecordComment(Envelope envelope, PayloadRef comment, @Nullable String traceId)
      implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.comment(this);
    }
  }

  /** Takes back the comment in a payload. The outcome is STALE if the chat is no conversation. */
  record WithdrawComment(Envelope envelope, PayloadRef comment, @Nullable String traceId)
      implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.withdrawComment(this);
    }
  }

  /** Closes the chat to spans and imports. */
  record EraseConversation(Envelope envelope) implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.erase(this);
    }
  }

  /** Opens an erased chat to spans and imports again. */
  record LiftErasure(Envelope envelope) implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.liftErasure();
    }
  }

  /** Records that payloads were deleted; see {@link PayloadsRedacted}. */
  record RedactPayloads(
      Envelope envelope,
      PayloadsRedacted.Reason reason,
      List<Long> payloads,
      @Nullable String traceId,
      @Nullable PayloadRef replacement)
      implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.redact(this);
    }
  }

  /** Raises the version of a conversation that may show something else now, as after a rebuild. */
  record RereadConversation(Envelope envelope) implements ConversationCommand {
    @Override
    public void decide(Decision decision) {
      decision.reread();
    }
  }
}
