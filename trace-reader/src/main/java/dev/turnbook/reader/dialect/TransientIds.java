package dev.turnbook.reader.dialect;

import java.util.regex.Pattern;

/** Values that senders put in {@code gen_ai.conversation.id} although they are no chat's id. */
public final class TransientIds {
  /** Microsoft's Agent Framework gives the previous response's id, which changes with each turn. */
  private static final String RESPONSE = "(?:resp_|caresp_|chatcmpl-)[\\w=-]{16,}";

  /** LiveKit gives its room's id, and only on some spans of a session. */
  private static final String ROOM = "RM_\\p{Alnum}{8,}";

  private static final Pattern TRANSIENT = Pattern.compile(RESPONSE + "|" + ROOM);

  private TransientIds() {}

  public static boolean isTransient(String conversationId) {
    return TRANSIENT.matcher(conversationId).matches();
  }
}
