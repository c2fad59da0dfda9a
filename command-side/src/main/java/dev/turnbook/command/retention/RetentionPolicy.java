package dev.turnbook.command.retention;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.SpanMetadata;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.failure.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How long a workspace keeps content, in days from its arrival. What is absent is kept for ever.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RetentionPolicy(
    @Nullable Integer traceDays,
    @Nullable Integer transcriptDays,
    @Nullable EarlyAttributes attributes,
    @Nullable KeepLonger keepLonger) {
  static final RetentionPolicy FOR_EVER = new RetentionPolicy(null, null, null, null);

  private static final int MAX_DAYS = 36_500;
  private static final int MAX_NAMES = 100;

  public RetentionPolicy {
    requireDays("traceDays", traceDays, true);
    requireDays("transcriptDays", transcriptDays, true);
    if (attributes != null && traceDays != null && attributes.days >= traceDays) {
      throw Refusal.invalid("attributes.days must be less than traceDays");
    }
    if (keepLonger != null && (traceDays == null || keepLonger.days <= traceDays)) {
      throw Refusal.invalid("keepLonger.days must be more than traceDays, which must be set");
    }
  }

  /** Attributes that expire before their traces. */
  public record EarlyAttributes(List<String> names, Integer days) {
    public EarlyAttributes {
      requireDays("attributes.days", days, false);
      if (names == null
          || names.isEmpty()
          || names.size() > MAX_NAMES
          || names.stream().anyMatch(name -> name == null || name.isBlank())) {
        throw Refusal.invalid("attributes.names must be 1 to %d names".formatted(MAX_NAMES));
      }
      for (String name : names) {
        if (ChatNames.isChatKey(name)
            || TestMarks.isMarkKey(name)
            || name.equals(SpanMetadata.OBJECT)) {
          throw Refusal.invalid(
              "attributes.names cannot have %s, which says where a span belongs"
                  .formatted(Refusal.quote(name)));
        }
      }
    }
  }

  /** Traces with a turn that failed, or took longer than some milliseconds. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record KeepLonger(Integer days, @Nullable Boolean failed, @Nullable Long slowerThanMs) {
    public KeepLonger {
      requireDays("keepLonger.days", days, false);
      if (slowerThanMs == null ? !Boolean.TRUE.equals(failed) : slowerThanMs < 0) {
        throw Refusal.invalid("keepLonger needs failed: true, or a slowerThanMs of 0 or more");
      }
    }

    boolean covers(Turn turn) {
      return (Boolean.TRUE.equals(failed)
              && (turn.failed() || turn.steps().stream().anyMatch(step -> step.error() != null)))
          || (slowerThanMs != null
              && Duration.between(turn.startedAt(), turn.endedAt()).toMillis() > slowerThanMs);
    }
  }

  /** The age at which spans first lose anything. */
  Optional<Integer> wholeSpanDays() {
    return Optional.ofNullable(attributes)
        .map(EarlyAttributes::days)
        .or(() -> Optional.ofNullable(traceDays));
  }

  private static void requireDays(String field, @Nullable Integer days, boolean optional) {
    if (days == null ? !optional : days < 1 || days > MAX_DAYS) {
      throw Refusal.invalid("%s must be from 1 to %d".formatted(field, MAX_DAYS));
    }
  }
}
