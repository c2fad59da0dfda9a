package dev.turnbook.command.provider.voice;

import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The two steps of a backfill: finding voice calls, and bringing one in. */
@Component
record Backfill(ElevenLabsApi api, VoiceCallSender intake, Integrations integrations) {

  record CallPage(List<String> conversationIds, @Nullable String nextCursor) {}

  /** The outcome is stored, unfinished, missing or failed. */
  record Result(String outcome, @Nullable String detail) {}

  /** One page of the voice calls that started at {@code from} or later, and before {@code to}. */
  CallPage find(
      Integration integration,
      Instant from,
      Instant to,
      @Nullable String agentId,
      @Nullable String cursor)
      throws InterruptedException {
    Map<String, String> query = new LinkedHashMap<>();
    query.put("page_size", "100");
    // A second wider on each side, since ElevenLabs does not say whether its bounds are inclusive.
    query.put("call_start_after_unix", Long.toString(Math.max(0, from.getEpochSecond() - 1)));
    query.put("call_start_before_unix", Long.toString(to.getEpochSecond() + 1));
    if (agentId != null) {
      query.put("agent_id", agentId);
    }
    if (cursor != null) {
      query.put("cursor", cursor);
    }
    JsonNode page = api.list(integration, query);
    String next =
        page.path("has_more").booleanValue(false) ? page.path("next_cursor").stringValue("") : null;
    if (next != null && next.isEmpty()) {
      throw new ProviderFailure("The provider says that there are more calls, but gives no cursor");
    }
    return new CallPage(
        page.path("conversations")
            .valueStream()
            .filter(row -> startedWithin(row, from, to))
            .map(row -> row.path("conversation_id").stringValue(""))
            .toList(),
        next);
  }

  /** Throws only a failure that every other voice call would meet too. */
  Result bringIn(Integration integration, String callId) throws InterruptedException {
    try {
      JsonNode conversation = api.conversation(integration, callId);
      if (!List.of("done", "failed").contains(conversation.path("status").stringValue(""))) {
        return new Result(
            "unfinished", "ElevenLabs has not finished this call; run the backfill again later");
      }
      intake.store(
          integration,
          conversation.path("transcript").isEmpty() && conversation.hasNonNull("otlp_traces")
              ? ElevenLabsSpans.ofExport(conversation)
              : ElevenLabsSpans.ofTranscript(conversation));
      integrations.noteSuccess(integration);
      return new Result("stored", null);
    } catch (ProviderFailure e) {
      if (List.of(401, 403, 429).contains(e.status())) {
        throw e;
      }
      if (e.status() == 404) {
        return new Result("missing", "ElevenLabs has no such call");
      }
      integrations.noteFailure(integration, e.detail());
      return new Result("failed", e.detail());
    } catch (Refusal e) {
      if (e.reason() == Refusal.Reason.UNAVAILABLE) {
        throw e;
      }
      integrations.noteFailure(integration, "A backfilled call could not be read");
      return new Result("failed", e.detail());
    }
  }

  private static boolean startedWithin(JsonNode row, Instant from, Instant to) {
    long start = row.path("start_time_unix_secs").longValue(from.getEpochSecond());
    return start >= from.getEpochSecond()
        && start < to.getEpochSecond() + Integer.signum(to.getNano());
  }
}
