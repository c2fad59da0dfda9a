package dev.turnbook.infra.web;

import dev.turnbook.shared.identity.Needs;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** The routes about the server itself. */
@RestController
class ServiceController {
  private final OpenApi openApi;

  record Health(String status) {}

  ServiceController(OpenApi openApi) {
    this.openApi = openApi;
  }

  @GetMapping("/health")
  @Needs.Open
  Health health() {
    return new Health("ok");
  }

  @GetMapping("/openapi.json")
  @Needs.Open
  JsonNode openApi() {
    return openApi.document();
  }
}
