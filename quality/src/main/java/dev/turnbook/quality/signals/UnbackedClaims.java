package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.ToolNames;
import dev.turnbook.reader.turn.Turn;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The agent said that it had done something, and no tool that could have done it had worked. */
final class UnbackedClaims {
  /** Deeds outside the chat. "I've updated the text below" needs no tool. */
  private static final String DEEDS =
      "(cancell?ed|(re)?booked|refunded|(re)?scheduled|charged|credited|reserved|emailed"
          + "|(up|down)graded|deactivated)";

  private static final String CHANGES =
      "(updated|changed|modified|added|removed|deleted|reset|issued|sent|placed|processed"
          + "|submitted|created|opened|exchanged)";
  private static final String RECORDS =
      "(account|address|order|booking|reservation|subscription|password|refund|ticket|payment"
          + "|appointment|return|voucher)";
  private static final Wording CLAIM =
      new Wording(
          List.of("i've ", "i have ", "successfully", " now been "),
          "(i've|i have) (now |just |successfully |gone ahead and )?(%s|%s (your|the|an?) (\\w+ )?%s)"
              .formatted(DEEDS, CHANGES, RECORDS),
          "(has|have) (been successfully|now been) (%s|%s)".formatted(DEEDS, CHANGES),
          "(has|have) been (%s|%s) successfully".formatted(DEEDS, CHANGES));
  private static final Pattern HEDGE =
      Pattern.compile("\\b(if|once|when|after|until|whether|before|shows?|see|seems?|appears?)\\b");

  private UnbackedClaims() {}

  static List<Signal> find(Surroundings at) {
    for (Exchange.Said said : at.current().assistant()) {
      Wording.Phrase claim = CLAIM.in(said.text()).orElse(null);
      if (claim != null && !HEDGE.matcher(claim.lead()).find()) {
        return isUnbacked(at)
            ? List.of(
                Signal.of(
                    SignalKind.UNBACKED_CLAIM,
                    "",
                    List.of(said.message()),
                    "The agent said “%s”, but no tool had done so.".formatted(claim.quote())))
            : List.of();
      }
    }
    return List.of();
  }

  private static boolean isUnbacked(Surroundings at) {
    return soFar(at).noneMatch(UnbackedClaims::mayHaveActed)
        && soFar(at).anyMatch(UnbackedClaims::showsTools)
        && at.seesStart();
  }

  private static Stream<Exchange> soFar(Surroundings at) {
    return Stream.concat(Stream.of(at.current()), at.earlier(Surroundings.FAR));
  }

  /** An expired or damaged turn may have done anything. */
  private static boolean mayHaveActed(Exchange exchange) {
    Turn turn = exchange.turn();
    return (turn != null && !turn.flags().isEmpty())
        || exchange.calls().stream()
            .anyMatch(call -> !call.failed() && !ToolNames.onlyReads(call.name()));
  }

  /** A model's recorded answer would show its tool calls. A transcript may be cleaned of them. */
  private static boolean showsTools(Exchange exchange) {
    Turn turn = exchange.turn();
    return !exchange.calls().isEmpty()
        || (turn != null
            && turn.steps().stream()
                .anyMatch(step -> step.kind() == Step.Kind.LLM && !step.output().isNull()));
  }
}
