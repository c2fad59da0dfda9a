package dev.turnbook.api.mcp;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** What an assistant can call. The description is written for the model. */
record Tool(
    String name,
    String title,
    Kind kind,
    String description,
    List<Parameter> parameters,
    Handler handler) {
  enum Kind {
    READ,
    LIST,
    /** May read the workspace's connections. */
    LOOKUP
  }

  interface Handler {
    /** Notes in the call's disclosure the conversations it shows beyond the one asked for. */
    ObjectNode answer(ToolRequest request) throws InterruptedException;
  }
}
