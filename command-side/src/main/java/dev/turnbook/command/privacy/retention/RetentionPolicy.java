package dev.turnbook.command.privacy.retention;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.SpanMetadata;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.failure.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How long a workspace keeps content, in days from its arrival. An absent age means for ever. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RetentionPolicy(
    @Nullable Integer traceDays,
    @Nullable Integer transcriptDays,
    @Nullable EarlyAttributes attributes,
    @Nullable KeepLonger keepLonger) {
  public static final RetentionPolicy FOR_EVER = new RetentionPolicy(null, null, null, null);

  private static final int MAX_DAYS = 36_500;
  private static final int MAX_NAMES = 100;
  private static final Pattern USAGE_KEY =
      Pattern.compile("\\.(usage|token_count|cost)(\\.|_details$|$)");

  /** Attributes that expire before their traces. */
  public record EarlyAttributes(List<String> names, int days) {
    private static EarlyAttributes read(JsonBody json, int maxDays) {
      List<String> names = json.texts("names");
      if (names.isEmpty() || names.size() > MAX_NAMES) {
        throw Refusal.invalid("attributes.names must be 1 to %d names".formatted(MAX_NAMES));
      }
      for (String name : names) {
        String key = SpanMetadata.withoutPrefix(name);
        if (ChatNames.isKey(name)
            || ChatNames.isMetadataKey(key)
            || TestMarks.isKey(key)
            || name.equals(SpanMetadata.OBJECT)) {
          throw Refusal.invalid(
              "attributes.names cannot have %s, which says where a span belongs"
                  .formatted(Refusal.quote(name)));
        }
        if (USAGE_KEY.matcher(name).find()) {
          throw Refusal.invalid(
              "attributes.names cannot have %s, since totals must survive"
                  .formatted(Refusal.quote(name)));
        }
      }
      return new EarlyAttributes(names, json.integer("days", 1, maxDays));
    }
  }

  /** Keeps a trace for longer if a turn or step of it failed, or a turn was slow. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record KeepLonger(int days, boolean failed, @Nullable Integer slowerThanMs) {
    private static KeepLonger read(JsonBody json, @Nullable Integer traceDays) {
      if (traceDays == null || !(json.flag("failed") || json.has("slowerThanMs"))) {
        throw Refusal.invalid("keepLonger needs traceDays, and failed: true or slowerThanMs");
      }
      return new KeepLonger(
          json.integer("days", traceDays + 1, MAX_DAYS),
          json.flag("failed"),
          json.has("slowerThanMs") ? json.integer("slowerThanMs", 0, Integer.MAX_VALUE) : null);
    }

    boolean covers(Turn turn) {
      return (failed
              && (turn.failed() || turn.steps().stream().anyMatch(step -> step.error() != null)))
          || (slowerThanMs != null
              && Duration.between(turn.startedAt(), turn.endedAt()).toMillis() > slowerThanMs);
    }
  }

  public static RetentionPolicy read(byte[] body) {
    JsonBody json = JsonBody.parse(body, "traceDays", "transcriptDays", "attributes", "keepLonger");
    Integer traceDays = days(json, "traceDays");
    return new RetentionPolicy(
        traceDays,
        days(json, "transcriptDays"),
        json.object("attributes", "names", "days")
            .map(early -> EarlyAttributes.read(early, requireNonNullElse(traceDays, MAX_DAYS)))
            .orElse(null),
        json.object("keepLonger", "days", "failed", "slowerThanMs")
            .map(longer -> KeepLonger.read(longer, traceDays))
            .orElse(null));
  }

  /** The age in days up to which spans are kept whole. Empty if they are kept for ever. */
  Optional<Integer> wholeSpanDays() {
    return Optional.ofNullable(attributes)
        .map(EarlyAttributes::days)
        .or(() -> Optional.ofNullable(traceDays));
  }

  private static @Nullable Integer days(JsonBody json, String field) {
    return json.has(field) ? json.integer(field, 1, MAX_DAYS) : null;
  }
}
