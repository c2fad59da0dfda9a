package dev.turnbook.quality.review;

import dev.turnbook.infra.support.Api;

/** A key of the review scope, under a name. */
public record Reviewer(Api api) {
  public static Reviewer named(String name, Api admin) {
    String body = "{\"name\":\"%s\",\"scopes\":[\"review\"]}".formatted(name);
    return new Reviewer(admin.withKey(admin.post("/keys", body).ok().path("key").asString()));
  }

  /** Single quotes in the JSON stand for double ones. */
  public Api.Reply score(String id, String json) {
    return api.post("/conversations/" + id + "/scores", json.replace('\'', '"'));
  }

  /** Single quotes in the JSON stand for double ones. */
  public Api.Reply comment(String id, String json) {
    return api.post("/conversations/" + id + "/comments", json.replace('\'', '"'));
  }
}
