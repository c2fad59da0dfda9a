package dev.turnbook.quality.signals;

import dev.turnbook.query.readmodel.TurnRows;
import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.TracedExchanges;
import dev.turnbook.query.signals.TurnClues;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.TraceContext;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import dev.turnbook.reader.turn.Voice;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Writes a traced turn, which lasts a second and whose steps end with it or before. */
final class TracedTurn {
  private final Instant start;
  private final List<Step> steps = new ArrayList<>();
  private final String question;
  private final String reply;
  String error;
  Voice voice;
  List<String> flags = List.of();
  TurnLink link = TurnLink.NONE;
  long rootMillis = 1000;

  /** The reply may be null. */
  TracedTurn(int second, String question, String reply) {
    this.start = Instant.EPOCH.plusSeconds(second);
    this.question = question;
    this.reply = reply;
  }

  /** Takes JSON with single quotes. The step ends half a second into the turn. */
  TracedTurn step(Step.Kind kind, String name, String input, String output) {
    steps.add(
        new Step(
            kind,
            name,
            "span" + steps.size(),
            start,
            start.plusMillis(500),
            json(input),
            json(output),
            null,
            null,
            null,
            null,
            null,
            null));
    return this;
  }

  TracedTurn with(Consumer<TracedTurn> change) {
    change.accept(this);
    return this;
  }

  TracedTurn spoken(Double confidence, boolean interrupted, Long firstAudioMs) {
    voice = new Voice(confidence, interrupted, firstAudioMs, List.of());
    return this;
  }

  Turn turn() {
    return new Turn(
        List.of("trace"),
        start,
        start.plusMillis(rootMillis),
        Message.of(Role.USER, question),
        reply == null ? null : Message.of(Role.ASSISTANT, reply),
        error,
        steps,
        List.of(),
        flags,
        link,
        List.of(),
        voice);
  }

  Exchange exchange() {
    Turn turn = turn();
    return TracedExchanges.of(TurnRows.withoutValues(turn), TurnClues.of(turn, TraceContext.NONE));
  }

  static List<Signal> signals(SignalKind kind, TracedTurn... turns) {
    return Dialogue.signalsOf(Stream.of(turns).map(TracedTurn::exchange).toList(), kind);
  }

  private static JsonNode json(String text) {
    return Json.OWN.readTree(text.replace('\'', '"'));
  }
}
