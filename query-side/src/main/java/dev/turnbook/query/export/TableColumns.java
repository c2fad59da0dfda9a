package dev.turnbook.query.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.ConversationView;
import dev.turnbook.query.conversation.Detail;
import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.reader.turn.Voice;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.json.Times;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A table's columns, and the rows that a conversation gives it. */
record TableColumns<R>(Function<ConversationView, Iterable<R>> rows, List<Column<R>> columns) {
  private record MessageRow(
      ConversationSummary chat, long index, @Nullable Long turn, JsonNode message) {}

  private record TurnRow(ConversationSummary chat, long index, TurnView turn) {}

  private record StepRow(TurnRow parent, long index, Step step) {}

  static TableColumns<ConversationSummary> conversations() {
    return of(
        view -> List.of(view.summary()),
        Function.identity(),
        List.of(
            Column.text("source", chat -> chat.source().label()),
            Column.integer("version", ConversationSummary::version),
            Column.time("started_at", ConversationSummary::startedAt),
            Column.time("updated_at", ConversationSummary::updatedAt),
            Column.text("user_id", ConversationSummary::userId),
            Column.text("agent_name", ConversationSummary::agentName),
            Column.text("agent_version", ConversationSummary::agentVersion),
            Column.text("environment", ConversationSummary::environment),
            Column.text("channel", ConversationSummary::channel),
            Column.text("intent", ConversationSummary::intent),
            Column.integer("turn_count", ConversationSummary::turnCount),
            Column.flag("failed", ConversationSummary::failed),
            Column.flag("differs", ConversationSummary::differs),
            Column.flag("transcript_expired", ConversationSummary::transcriptExpired),
            Column.json("metadata", chat -> ExactJson.stored(chat.metadata().getBytes(UTF_8)))),
        usage(chat -> chat.usage().usage()));
  }

  static TableColumns<MessageRow> messages() {
    return of(
        TableColumns::messageRows,
        MessageRow::chat,
        List.of(
            Column.integer("message_index", MessageRow::index),
            Column.integer("turn_index", MessageRow::turn),
            Column.text(
                "role", row -> row.message().path("role").asString().toLowerCase(Locale.ROOT)),
            Column.time("sent_at", row -> sentAt(row.message())),
            Column.text("text", row -> words(row.message())),
            Column.json("parts", row -> row.message().path("parts"))),
        List.of());
  }

  static TableColumns<TurnRow> turns() {
    return of(
        view -> turnRows(view.in(Detail.OUTLINE)),
        TurnRow::chat,
        List.of(
            Column.integer("turn_index", TurnRow::index),
            Column.json("trace_ids", row -> row.turn().traceIds()),
            Column.time("started_at", row -> row.turn().startedAt()),
            Column.time("ended_at", row -> row.turn().endedAt()),
            Column.integer(
                "duration_ms",
                row -> Duration.between(row.turn().startedAt(), row.turn().endedAt()).toMillis()),
            Column.text("user_text", row -> row.turn().user()),
            Column.text("assistant_text", row -> row.turn().assistant()),
            Column.integer("step_count", row -> (long) row.turn().steps().size()),
            Column.flag("failed", row -> row.turn().failed()),
            Column.flag("differs", row -> row.turn().differs()),
            Column.json("flags", row -> row.turn().flags()),
            Column.decimal(
                "confidence",
                row -> voice(row).map(Voice::confidence).map(BigDecimal::valueOf).orElse(null)),
            Column.flag("interrupted", row -> voice(row).map(Voice::interrupted).orElse(false)),
            Column.integer(
                "time_to_first_audio_ms",
                row -> voice(row).map(Voice::timeToFirstAudioMs).orElse(null)),
            Column.json("recordings", row -> voice(row).map(Voice::recordings).orElse(List.of()))),
        usage(row -> row.turn().usage().usage()));
  }

  static TableColumns<StepRow> steps() {
    return of(
        TableColumns::stepRows,
        row -> row.parent().chat(),
        List.of(
            Column.integer("turn_index", row -> row.parent().index()),
            Column.integer("step_index", StepRow::index),
            Column.text("kind", row -> row.step().kind().label()),
            Column.text("name", row -> row.step().name()),
            Column.text("span_id", row -> row.step().spanId()),
            Column.text("call_id", row -> row.step().callId()),
            Column.text("model", row -> row.step().model()),
            Column.time("started_at", row -> row.step().startedAt()),
            Column.time("ended_at", row -> row.step().endedAt()),
            Column.integer("duration_ms", row -> row.step().durationMs()),
            Column.text("preamble", row -> row.step().preamble()),
            Column.json("input", row -> row.step().input()),
            Column.json("output", row -> row.step().output()),
            Column.text("error", row -> row.step().error())),
        usage(row -> requireNonNullElse(row.step().usage(), Usage.NONE)));
  }

  private static <R> TableColumns<R> of(
      Function<ConversationView, Iterable<R>> rows,
      Function<R, ConversationSummary> chat,
      List<Column<R>> own,
      List<Column<R>> usage) {
    List<Column<R>> columns = new ArrayList<>();
    columns.add(Column.text("conversation_id", row -> chat.apply(row).id()));
    columns.add(Column.text("external_id", row -> chat.apply(row).externalId()));
    columns.addAll(own);
    columns.addAll(usage);
    return new TableColumns<>(rows, columns);
  }

  private static <R> List<Column<R>> usage(Function<R, Usage> usage) {
    return List.of(
        Column.integer("input_tokens", row -> usage.apply(row).inputTokens()),
        Column.integer("output_tokens", row -> usage.apply(row).outputTokens()),
        Column.integer("cached_tokens", row -> usage.apply(row).cachedTokens()),
        Column.integer("reasoning_tokens", row -> usage.apply(row).reasoningTokens()),
        Column.decimal("cost", row -> usage.apply(row).cost()),
        Column.integer("cache_write_tokens", row -> usage.apply(row).cacheWriteTokens()));
  }

  private static List<MessageRow> messageRows(ConversationView view) {
    Map<Integer, Long> turnOfMessage = new HashMap<>();
    for (TurnRow row : turnRows(view.in(Detail.OUTLINE))) {
      row.turn().messageIndexes().forEach(index -> turnOfMessage.putIfAbsent(index, row.index()));
    }
    JsonNode messages = ExactJson.stored(view.messages().json());
    return IntStream.range(0, messages.size())
        .mapToObj(i -> new MessageRow(view.summary(), i, turnOfMessage.get(i), messages.path(i)))
        .toList();
  }

  /** Each turn is read when its row is asked for. */
  private static Iterable<TurnRow> turnRows(ConversationView view) {
    return Iterables.transform(
        IntStream.range(0, view.turns().size()).boxed().toList(),
        i -> new TurnRow(view.summary(), i, view.turns().get(i).view()));
  }

  private static Optional<Voice> voice(TurnRow row) {
    return Optional.ofNullable(row.turn().voice());
  }

  private static Iterable<StepRow> stepRows(ConversationView view) {
    return Iterables.concat(
        Iterables.transform(
            turnRows(view),
            turn ->
                IntStream.range(0, turn.turn().steps().size())
                    .mapToObj(i -> new StepRow(turn, i, turn.turn().steps().get(i)))
                    .toList()));
  }

  private static @Nullable Instant sentAt(JsonNode message) {
    JsonNode timestamp = message.path("timestamp");
    try {
      return timestamp.isString() ? Times.parse("timestamp", timestamp.asString()) : null;
    } catch (Refusal masked) {
      return null; // A workspace's own pattern can mask part of a time.
    }
  }

  private static @Nullable String words(JsonNode message) {
    List<String> texts = Passage.textsOf(message);
    return texts.isEmpty() ? null : String.join("\n", texts);
  }
}
