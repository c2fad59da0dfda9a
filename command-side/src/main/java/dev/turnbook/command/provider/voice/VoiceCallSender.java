package dev.turnbook.command.provider.voice;

import dev.turnbook.command.ingest.receiver.TraceReceiver;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Hands a voice call's spans to the trace receiver, in the name of its integration. */
@Component
record VoiceCallSender(TraceReceiver receiver) {

  /** Returns once the spans are on disk, and refuses unless all are. */
  void store(Integration integration, List<ReceivedSpan> spans) {
    if (spans.isEmpty()) {
      throw Refusal.invalid("The call has no id, or nothing to store");
    }
    Optional<String> rejected = receiver.receive(integration.caller(), spans);
    if (rejected.isPresent()) {
      throw Refusal.invalid(rejected.get());
    }
  }

  static JsonNode parse(byte[] json) {
    try {
      return Json.INPUT.readTree(json);
    } catch (JacksonException e) {
      throw Refusal.invalid("The body is not valid JSON: " + Json.explain(e));
    } catch (NumberFormatException e) {
      throw Refusal.invalid("The body holds a number that is out of range");
    }
  }
}
