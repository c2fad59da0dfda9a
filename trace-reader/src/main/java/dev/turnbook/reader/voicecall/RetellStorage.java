package dev.turnbook.reader.voicecall;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Honours a Retell agent's data storage setting. Its webhooks carry the raw data regardless. */
final class RetellStorage {
  static final String SETTING = "data_storage_setting";

  private static final List<String> BASIC =
      List.of(
          SETTING,
          "call_id",
          "call_status",
          "agent_id",
          "agent_name",
          "agent_version",
          "direction",
          "start_timestamp",
          "end_timestamp",
          "disconnection_reason",
          "call_cost",
          "latency");

  /**
   * Each of these fields has a copy without personal data, whose name begins with {@code
   * scrubbed_}.
   */
  private static final List<String> SCRUBBED =
      List.of(
          "transcript_with_tool_calls",
          "recording_url",
          "recording_multi_channel_url",
          "retell_llm_dynamic_variables",
          "metadata",
          "call_analysis");

  private RetellStorage() {}

  /** The fields of a call that may be stored. An unknown setting allows only the basic ones. */
  static JsonNode permitted(JsonNode voiceCall) {
    boolean optedOut = voiceCall.path("opt_out_sensitive_data_storage").booleanValue(false);
    String setting =
        voiceCall.path(SETTING).stringValue(optedOut ? "basic_attributes_only" : "everything");
    if (setting.equals("everything")) {
      return voiceCall;
    }
    ObjectNode kept = JsonNodeFactory.instance.objectNode();
    BASIC.forEach(field -> kept.set(field, voiceCall.path(field)));
    if (setting.equals("everything_except_pii")) {
      SCRUBBED.forEach(field -> kept.set(field, voiceCall.path("scrubbed_" + field)));
    }
    return kept;
  }
}
