package dev.turnbook.command.conversation;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.command.conversation.CommandOutcome.Result;
import dev.turnbook.command.conversation.ConversationCommand.AddSpans;
import dev.turnbook.command.conversation.ConversationCommand.Envelope;
import dev.turnbook.command.conversation.ConversationCommand.EraseConversation;
import dev.turnbook.command.conversation.ConversationCommand.ImportTranscript;
import dev.turnbook.command.conversation.ConversationCommand.LiftTestMark;
import dev.turnbook.command.conversation.ConversationCommand.MarkAsTest;
import dev.turnbook.command.conversation.ConversationCommand.OpenChat;
import dev.turnbook.command.conversation.ConversationCommand.RestateTrace;
import dev.turnbook.command.conversation.ConversationState.Imported;
import dev.turnbook.command.conversation.ConversationState.Standing;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.ConversationEvent.BuiltTranscriptReplaced;
import dev.turnbook.shared.event.ConversationEvent.ChatOpened;
import dev.turnbook.shared.event.ConversationEvent.ConversationBuilt;
import dev.turnbook.shared.event.ConversationEvent.ConversationErased;
import dev.turnbook.shared.event.ConversationEvent.ConversationWithdrawn;
import dev.turnbook.shared.event.ConversationEvent.ConversationWithdrawn.Cause;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.event.ConversationEvent.SpansAttached;
import dev.turnbook.shared.event.ConversationEvent.SpansRecorded;
import dev.turnbook.shared.event.ConversationEvent.TestMarkLifted;
import dev.turnbook.shared.event.ConversationEvent.TestMarked;
import dev.turnbook.shared.event.ConversationEvent.TraceRestated;
import dev.turnbook.shared.event.ConversationEvent.TranscriptImported;
import dev.turnbook.shared.event.ConversationEvent.TranscriptReplaced;
import dev.turnbook.shared.event.ConversationEvent.TranscriptUnchanged;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.event.Transcript;
import java.util.ArrayList;
import java.util.List;

/** The aggregate's rules, in plain Java: which events one command causes, and its outcome. */
final class Decision {
  private final List<ChainedEvent> events = new ArrayList<>();
  private final Envelope envelope;
  private ConversationState state;
  private Result result = Result.ACCEPTED;

  private Decision(ConversationState state, Envelope envelope) {
    this.state = state;
    this.envelope = envelope;
  }

  /**
   * Applies the command's rule, unless the chat is erased. Then builds or withdraws the
   * conversation, if the chat has gained or lost its words or its test marks.
   */
  static Decision of(ConversationState state, ConversationCommand command) {
    Decision decision = new Decision(state, command.envelope());
    if (state.standing() == Standing.ERASED
        && !(command instanceof ConversationCommand.LiftErasure)) {
      decision.result = Result.ERASED;
    } else {
      command.decide(decision);
      decision.buildOrWithdraw();
    }
    return decision;
  }

  List<ChainedEvent> events() {
    return events;
  }

  ConversationState state() {
    return state;
  }

  CommandOutcome outcome() {
    return new CommandOutcome(result, state.version());
  }

  void open(OpenChat command) {
    emit(new ChatOpened(stamp(), command.chatId()));
  }

  void addSpans(AddSpans command) {
    emit(
        state.standing() == Standing.IMPORTED
            ? new SpansAttached(stamp(), command.trace(), command.spans())
            : new SpansRecorded(stamp(), command.trace(), command.spans()));
  }

  void restate(RestateTrace command) {
    emit(new TraceRestated(stamp(), command.trace(), command.spans()));
  }

  void mark(MarkAsTest command) {
    emit(new TestMarked(stamp(), command.testId()));
  }

  void lift(LiftTestMark command) {
    emit(new TestMarkLifted(stamp(), command.testId()));
  }

  void score(ConversationCommand.RecordScore command) {
    emitInConversation(
        new ConversationEvent.ScoreRecorded(
            stamp(), command.score(), command.traceId(), /* replacesAnyAuthor= */ false));
  }

  void withdrawScore(ConversationCommand.WithdrawScore command) {
    emitInConversation(
        new ConversationEvent.ScoreWithdrawn(stamp(), command.score(), command.traceId()));
  }

  void comment(ConversationCommand.RecordComment command) {
    emitInConversation(
        new ConversationEvent.CommentRecorded(stamp(), command.comment(), command.traceId()));
  }

  void withdrawComment(ConversationCommand.WithdrawComment command) {
    emitInConversation(
        new ConversationEvent.CommentWithdrawn(stamp(), command.comment(), command.traceId()));
  }

  void erase(EraseConversation command) {
    emit(new ConversationErased(stamp()));
  }

  void reread() {
    if (state.standing() == Standing.BUILT || state.standing() == Standing.IMPORTED) {
      emit(new ConversationEvent.ConversationReread(stamp()));
    }
  }

  void liftErasure() {
    if (state.standing() == Standing.ERASED) {
      emit(new ConversationEvent.ErasureLifted(stamp()));
    }
  }

  void redact(ConversationCommand.RedactPayloads command) {
    emit(
        new PayloadsRedacted(
            stamp(),
            command.reason(),
            command.payloads(),
            command.traceId(),
            command.replacement()));
  }

  void importTranscript(ImportTranscript command) {
    if (!holds(command.precondition())) {
      result = Result.STALE;
      return;
    }
    Stamp stamp = stamp();
    Imported earlier = state.imported();
    Transcript transcript =
        new Transcript(
            command.messages(),
            command.metadata() != null || earlier == null
                ? command.metadata()
                : earlier.transcript().metadata(),
            requireNonNullElse(
                command.startedAt(), earlier == null ? stamp.at() : earlier.firstAt()),
            command.instructions());
    if (earlier != null) {
      emit(
          transcript.equals(earlier.transcript())
              ? new TranscriptUnchanged(stamp, transcript)
              : new TranscriptReplaced(stamp, transcript));
    } else if (state.standing() == Standing.BUILT) {
      emit(new BuiltTranscriptReplaced(stamp, transcript));
    } else {
      emit(new TranscriptImported(stamp, transcript));
      result = Result.CREATED;
    }
  }

  private boolean holds(Precondition precondition) {
    if (precondition.mustExist()) {
      return state.standing() != Standing.NO_CONVERSATION;
    }
    Long seen = precondition.version();
    if (seen == null) {
      return true;
    }
    // Version 1 only opens the chat, so no importer can have read it.
    long latestReadable = state.version() == 1 ? 0 : state.version();
    Imported imported = state.imported();
    return seen <= latestReadable && (imported == null || imported.contentVersion() <= seen);
  }

  private void buildOrWithdraw() {
    boolean isTest = state.testMarks() > 0;
    boolean buildable = state.tracesWithWords() > 0 && !isTest;
    if (state.standing() == Standing.NO_CONVERSATION && buildable) {
      emit(new ConversationBuilt(stamp()));
    } else if (state.standing() == Standing.BUILT && !buildable) {
      emit(new ConversationWithdrawn(stamp(), isTest ? Cause.MARKED_AS_TEST : Cause.NO_WORDS_LEFT));
    }
  }

  private Stamp stamp() {
    return new Stamp(
        envelope.conversation(),
        state.version() + 1,
        envelope.caller().workspace(),
        envelope.caller().actor(),
        envelope.at().isAfter(state.lastAt()) ? envelope.at() : state.lastAt(),
        state.lastHash());
  }

  private void emitInConversation(ConversationEvent event) {
    if (state.standing() == Standing.NO_CONVERSATION) {
      result = Result.STALE;
    } else {
      emit(event);
    }
  }

  private void emit(ConversationEvent event) {
    ChainedEvent chained = ChainedEvent.of(event);
    events.add(chained);
    state = state.after(chained);
  }
}
