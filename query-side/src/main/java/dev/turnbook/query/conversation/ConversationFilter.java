package dev.turnbook.query.conversation;

import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.MessageSource;
import dev.turnbook.reader.label.Label;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which conversations a list, an export or a figure covers. A conversation must meet every
 * condition, and one that is null or empty asks for nothing.
 *
 * @param search words and quoted phrases that the messages and tools must all have, or an id
 * @param metadata the values that the imported metadata must have, by dotted path
 * @param failedStep whether a step failed, or a turn outside its steps
 * @param reimported whether it was imported more than once
 * @param from the earliest start, inclusive
 * @param to the latest start, exclusive
 */
public record ConversationFilter(
    @Nullable String search,
    @Nullable String externalId,
    Map<String, String> metadata,
    Map<Label, String> labels,
    ScoreFilter score,
    SignalFilter signal,
    @Nullable Boolean failed,
    @Nullable Boolean differs,
    @Nullable Boolean failedStep,
    @Nullable Boolean reimported,
    @Nullable MessageSource source,
    @Nullable Instant from,
    @Nullable Instant to,
    List<TurnFilter> turns) {

  public static final ConversationFilter ALL =
      new ConversationFilter(
          null,
          null,
          Map.of(),
          Map.of(),
          ScoreFilter.ANY,
          SignalFilter.ANY,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          List.of());

  /** Reads the filters of {@code GET /conversations}, and ignores other parameters. */
  public static ConversationFilter parse(RawParameters raw) {
    return parse(raw, "from", "to");
  }

  /** The same, with other names for the bounds of the conversation's start. */
  public static ConversationFilter parse(RawParameters raw, String fromName, String toName) {
    ZoneId zone = Periods.zone(raw);
    Boolean failed = raw.flag("failed").orElse(null);
    Boolean differs = raw.flag("differs").orElse(null);
    Map<Label, String> labels = new EnumMap<>(Label.class);
    for (Label label : Label.values()) {
      raw.text(label.field()).ifPresent(value -> labels.put(label, value));
    }
    return new ConversationFilter(
        raw.text("q").orElse(null),
        raw.text("externalId").orElse(null),
        raw.under("metadata."),
        labels,
        ScoreFilter.parse(raw),
        SignalFilter.parse(raw),
        failed,
        differs,
        raw.flag("failedStep").orElse(null),
        raw.flag("reimported").orElse(null),
        raw.choice("source", MessageSource.values()).orElse(null),
        raw.text(fromName).map(text -> Periods.time(fromName, text, zone)).orElse(null),
        raw.text(toName).map(text -> Periods.time(toName, text, zone)).orElse(null),
        TurnFilter.parse(raw));
  }

  public ConversationFilter with(ScoreFilter other) {
    return new ConversationFilter(
        search,
        externalId,
        metadata,
        labels,
        other,
        signal,
        failed,
        differs,
        failedStep,
        reimported,
        source,
        from,
        to,
        turns);
  }

  public ConversationFilter and(TurnFilter turn) {
    return new ConversationFilter(
        search,
        externalId,
        metadata,
        labels,
        score,
        signal,
        failed,
        differs,
        failedStep,
        reimported,
        source,
        from,
        to,
        Stream.concat(turns.stream(), Stream.of(turn)).toList());
  }

  /** This filter, narrowed to the starts from one time and before another, where they are given. */
  public ConversationFilter startedWithin(@Nullable Instant earliest, @Nullable Instant end) {
    return new ConversationFilter(
        search,
        externalId,
        metadata,
        labels,
        score,
        signal,
        failed,
        differs,
        failedStep,
        reimported,
        source,
        from == null || (earliest != null && earliest.isAfter(from)) ? earliest : from,
        to == null || (end != null && end.isBefore(to)) ? end : to,
        turns);
  }
}
