package dev.turnbook.query.conversation;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.FactSummary;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.sums.MomentTerms;
import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.FactRows;
import dev.turnbook.shared.failure.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a conversation with one turn that meets all of this. It goes by the same facts as the
 * figures, so it finds exactly the conversations behind one.
 *
 * @param failure the id of a failure group, or of the total of a name
 * @param score the name of a score that counts with the turn
 */
public record TurnFilter(
    TimeRange period,
    Series series,
    @Nullable Trouble trouble,
    @Nullable String failure,
    @Nullable String score) {

  private static final TurnFilter ANY = in(TimeRange.ALL, Series.TOTAL);

  /** What went wrong in the turn. */
  public enum Trouble {
    /** The turn itself failed. */
    TURN,
    /** One of its tool calls did: of the series' tool, if it has one. */
    TOOL,
    /** One of its model calls did: of the series' model, if it has one. */
    MODEL
  }

  public static TurnFilter in(TimeRange period, Series series) {
    return new TurnFilter(period, series, null, null, null);
  }

  /**
   * {@code tool}, {@code model} and {@code topic} each ask for a turn, and the other parameters for
   * one more.
   */
  static List<TurnFilter> parse(RawParameters raw) {
    List<TurnFilter> filters = new ArrayList<>();
    for (Dimension dimension : List.of(Dimension.TOOL, Dimension.MODEL, Dimension.TOPIC)) {
      raw.text(dimension.field())
          .ifPresent(
              name -> filters.add(in(TimeRange.ALL, new Series(dimension, GroupKeys.of(name)))));
    }
    Optional<String> by = raw.text("turnBy");
    if (by.isEmpty() && raw.text("turnKey").isPresent()) {
      throw Refusal.invalid("turnKey needs turnBy, which says what it is the key of");
    }
    Dimension dimension =
        by.map(
                text ->
                    Dimension.named(text)
                        .orElseThrow(
                            () ->
                                RawParameters.refusal(
                                    "turnBy", "model, tool, framework or a label", text)))
            .orElse(Dimension.TOTAL);
    filters.add(
        new TurnFilter(
            Periods.parse(raw, "turnFrom", "turnTo"),
            new Series(dimension, raw.text("turnKey").orElse(GroupKeys.NONE)),
            raw.choice("turnFailed", Trouble.values()).orElse(null),
            raw.matching("failure", FailureCause.ID_FORM, "the id of a group of /failures")
                .orElse(null),
            raw.text("turnScore").orElse(null)));
    filters.remove(ANY);
    return List.copyOf(filters);
  }

  boolean matches(ChatHeader header, FactRows rows) {
    FactSummary summary = header.figures();
    TimeRange all = TimeRange.ofSlots(summary.firstSlot(), summary.lastSlot() + 1);
    if (summary.isEmpty()
        || all.toMillis() <= period.fromMillis()
        || all.fromMillis() >= period.toMillis()) {
      return false;
    }
    boolean asksOnlyForTime = equals(in(period, Series.TOTAL));
    return (asksOnlyForTime
            && period.contains(all.fromMillis())
            && period.contains(all.toMillis() - 1))
        || rows.facts(header.id()).stream().anyMatch(this::matches);
  }

  /** How much a conversation adds to the figure: its failures or failed calls, else its turns. */
  long countIn(List<Fact> facts) {
    return facts.stream()
        .filter(this::matches)
        .mapToLong(
            fact ->
                failure != null || trouble != null || score != null
                    ? hits(fact)
                    : fact.kind() == Fact.Kind.TURN ? 1 : 0)
        .sum();
  }

  /** The first traced turn that meets this, and its failed step where a failure is asked for. */
  Optional<WindowAnchor.AtTrace> firstIn(List<Fact> facts) {
    return facts.stream()
        .filter(fact -> fact.kind() == Fact.Kind.TURN && fact.traceId() != null && matches(fact))
        .min(Fact.ORDER)
        .map(
            fact ->
                new WindowAnchor.AtTrace(requireNonNull(fact.traceId()), failedSpanOf(fact), 0));
  }

  private @Nullable String failedSpanOf(Fact fact) {
    return fact.failures().stream()
        .filter(each -> failure == null ? trouble != null : each.cause().hasId(failure))
        .findFirst()
        .map(Fact.Failure::spanId)
        .orElse(null);
  }

  /** The term that the index of moments has for every conversation that this finds. */
  long term(MomentTerms terms) {
    return failure != null
        ? terms.ofFailure(failure)
        : terms.of(score == null ? series : Series.TOTAL);
  }

  private boolean matches(Fact fact) {
    return (fact.isActivity() || score != null)
        && period.contains(fact.atMillis())
        && series.includes(fact)
        && hits(fact) > 0;
  }

  private long hits(Fact fact) {
    long hits = 1;
    if (trouble != null) {
      hits =
          switch (trouble) {
            case TURN -> fact.failed() ? 1 : 0;
            case TOOL -> failed(fact.toolCalls(), Dimension.TOOL);
            case MODEL -> failed(fact.modelCalls(), Dimension.MODEL);
          };
    }
    if (hits > 0 && failure != null) {
      hits = fact.failures().stream().filter(each -> each.cause().hasId(failure)).count();
    }
    if (hits > 0 && score != null) {
      hits = fact.scores().stream().filter(each -> each.name().equals(score)).count();
    }
    return hits;
  }

  private long failed(List<Fact.Call> calls, Dimension ofCalls) {
    return calls.stream()
        .filter(
            call ->
                call.failed()
                    && (series.dimension() != ofCalls || call.name().equals(series.key())))
        .count();
  }
}
