package dev.turnbook.reader.voicecall;

import java.util.Set;

/**
 * The end reasons that Vapi and Retell document as faults, beyond those that are marked as errors
 * when the voice call is stored. A callee who is busy, declines or does not answer is no fault.
 */
public final class EndReasons {
  private static final Set<String> VAPI =
      Set.of(
          "assistant-not-found",
          "assistant-not-valid",
          "assistant-join-timed-out",
          "assistant-request-returned-invalid-assistant",
          "assistant-request-returned-no-assistant",
          "pipeline-no-available-llm-model",
          "worker-shutdown",
          "phone-call-provider-closed-websocket",
          "phone-call-provider-bypass-enabled-but-no-call-received",
          "twilio-reported-customer-misdialed",
          "vonage-disconnected",
          "vonage-rejected");

  private static final Set<String> RETELL =
      Set.of(
          "dial_failed",
          "invalid_destination",
          "telephony_provider_permission_denied",
          "telephony_provider_unavailable",
          "sip_routing_error",
          "marked_as_spam",
          "concurrency_limit_reached",
          "no_concurrency_fallback",
          "no_valid_payment",
          "scam_detected",
          "registered_call_timeout");

  private EndReasons() {}

  public static boolean isFault(String reason) {
    return VAPI.contains(reason) || RETELL.contains(reason);
  }
}
