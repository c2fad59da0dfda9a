package dev.turnbook.api.mcp;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Json;
import java.util.regex.Pattern;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** The streamable HTTP transport without sessions: each POST is one message, answered as JSON. */
@RestController
record McpController(ObjectProvider<McpProtocol> protocol) {
  private static final Pattern LOOPBACK =
      Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");
  private static final String PROTOCOL_VERSION = "MCP-Protocol-Version";

  @PostMapping("/mcp")
  @Needs(Scope.READ)
  ResponseEntity<byte[]> post(Caller caller, @RequestHeader HttpHeaders headers, Body body) {
    String origin = headers.getOrigin();
    if (origin != null
        && !LOOPBACK.matcher(origin).matches()
        && !origin.endsWith("://" + headers.getFirst(HttpHeaders.HOST))) {
      throw new Refusal(
          Refusal.Reason.FORBIDDEN,
          "A page of another Origin may not call this server: " + Refusal.quote(origin));
    }
    JsonNode message = JsonBody.tree(body);
    if (!message.path("jsonrpc").asString("").equals("2.0") || !message.path("method").isString()) {
      throw Refusal.invalid("The body must be one JSON-RPC 2.0 request or notification");
    }
    McpProtocol server = protocol.getObject();
    server.requireVersion(PROTOCOL_VERSION, headers.getFirst(PROTOCOL_VERSION));
    // A notification is about a session or a request in flight, and neither is kept.
    if (!message.has("id")) {
      return ResponseEntity.accepted().build();
    }
    if (!message.get("id").isString()
        && !message.get("id").isInt()
        && !message.get("id").isLong()) {
      throw Refusal.invalid("id must be a string or an integer");
    }
    return ResponseEntity.ok()
        .contentType(MediaType.APPLICATION_JSON)
        .body(Json.OWN.writeValueAsBytes(server.answer(caller, message)));
  }
}
