package dev.turnbook.query.projection;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Streams;
import dev.turnbook.query.price.ChargeSums;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.readmodel.TurnRows;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.shared.score.Score;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A way in which two generations show a chat differently. */
public enum GenerationDifference {
  TURNS,
  WORDS,
  STEPS,
  USAGE,
  FAILURE,
  FLAGS,
  TIMES,
  LABELS,
  SCORES,
  SIGNALS,
  /** Whether the turns agree with the imported transcript. */
  MATCHING;

  /** A chat as one generation has it. */
  public record Reading(
      ChatHeader header, List<TurnKey> keys, List<byte[]> storedTurns, List<Score> scores) {
    /** By id, for those of the chats that the generation has. */
    public static Map<String, Reading> of(ReadModel generation, List<String> chats) {
      return generation.read(
          rows ->
              chats.stream()
                  .flatMap(chat -> rows.header(chat).stream())
                  .collect(
                      Collectors.toMap(
                          ChatHeader::id,
                          header ->
                              new Reading(
                                  header,
                                  rows.turnKeys(header.id()),
                                  rows.storedTurns(header.id()),
                                  ChatScores.of(header, rows).all()))));
    }

    public List<Turn> turns() {
      return Streams.zip(keys.stream(), storedTurns.stream(), TurnRows::read)
          .map(KeyedTurn::turn)
          .toList();
    }
  }

  /** Takes two readings of one version. Turns that are stored alike are not parsed. */
  public static Set<GenerationDifference> between(Reading one, Reading other) {
    Set<GenerationDifference> found = EnumSet.noneOf(GenerationDifference.class);
    if (!one.header.turnSummary().labels().equals(other.header.turnSummary().labels())
        || !one.header.labels().equals(other.header.labels())) {
      found.add(LABELS);
    }
    if (!usage(one).equals(usage(other))) {
      found.add(USAGE);
    }
    if (!one.header.signals().kinds().equals(other.header.signals().kinds())) {
      found.add(SIGNALS);
    }
    if (!one.scores.equals(other.scores)) {
      found.add(SCORES);
    }
    if (one.header.turnSummary().differs() != other.header.turnSummary().differs()) {
      found.add(MATCHING);
    }
    if (one.header.turnSummary().turns() != other.header.turnSummary().turns()) {
      found.add(TURNS);
    }
    if (!Arrays.deepEquals(one.storedTurns.toArray(), other.storedTurns.toArray())) {
      List<Turn> these = one.turns();
      List<Turn> those = other.turns();
      Stream.of(values())
          .filter(aspect -> !aspect.of(these).equals(aspect.of(those)))
          .forEach(found::add);
    }
    return found;
  }

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  private List<?> of(List<Turn> turns) {
    return turns.stream()
        .map(
            turn ->
                switch (this) {
                  case TURNS -> turn.link();
                  case WORDS -> Arrays.asList(turn.user(), turn.reply());
                  case STEPS -> turn.steps();
                  case USAGE -> turn.usage();
                  case FAILURE -> Optional.ofNullable(turn.error());
                  case FLAGS -> turn.flags();
                  case TIMES -> List.of(turn.startedAt(), turn.endedAt());
                  case LABELS, SCORES, SIGNALS, MATCHING -> List.of();
                })
        .filter(value -> !EnumSet.of(LABELS, SCORES, SIGNALS, MATCHING).contains(this))
        .toList();
  }

  private static Usage usage(Reading reading) {
    return new ChargeSums(reading.header.figures().charges()).pricedBy(Prices.NONE).usage();
  }
}
