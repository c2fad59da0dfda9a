package dev.turnbook.query.conversation;

import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.facts.TimeSlots;
import dev.turnbook.query.figures.sums.MomentTerms;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Says what the id in a list's {@code failure} filter stands for. */
@Component
public record FailureCauses(ReadModel readModel) {
  /** Empty once no turn of the workspace has this failure. A name's total has no pattern. */
  public Optional<FailureCause> withId(String workspace, String id) {
    long term = new MomentTerms(workspace).ofFailure(id);
    return readModel.read(
        rows ->
            rows.moments(term, TimeRange.ALL, true, 1).stream()
                .filter(moment -> rows.headerIn(workspace, moment.conversation()).isPresent())
                .flatMap(
                    moment ->
                        rows
                            .factsInSlot(moment.conversation(), TimeSlots.of(moment.atMillis()))
                            .stream())
                .flatMap(fact -> fact.failures().stream())
                .flatMap(failure -> Stream.of(failure.cause(), failure.cause().withAnyWording()))
                .filter(cause -> FailureCause.idOf(cause.key()).equals(id))
                .findFirst());
  }
}
