package dev.turnbook.api.http;

import dev.turnbook.shared.identity.Needs;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
class OpenApiController {
  private final OpenApi openApi;

  OpenApiController(OpenApi openApi) {
    this.openApi = openApi;
  }

  @GetMapping("/openapi.json")
  @Needs.Open
  JsonNode openApi() {
    return openApi.document();
  }
}
