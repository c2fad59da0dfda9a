package dev.turnbook.cli.suites;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds a server's suites, cases and runs by what people call them, and loads suites' files. */
public record SuiteClient(ApiClient api) {
  private static final int MAX_LISTED = 30;

  public record Suite(String id, String name, int cases) {
    static Suite of(JsonNode json) {
      return new Suite(
          json.path("id").asString(), json.path("name").asString(), json.path("cases").asInt());
    }

    public String path() {
      return "/suites/" + ApiClient.escape(id);
    }

    /** Its name, for a message. */
    public String quoted() {
      return quote(name);
    }
  }

  /** A file's case that was not loaded, since its conversation is gone. */
  public record LeftOut(String name, String cause) {
    public String notice() {
      return "Left out the case %s: %s".formatted(quote(name), Terminal.inert(cause));
    }
  }

  /** What loading a file did. {@code caseIds} are those of the file's cases. */
  public record Loaded(
      Suite suite,
      List<String> caseIds,
      int added,
      int changed,
      int removed,
      List<LeftOut> leftOut) {

    public String notice() {
      return "Loaded %s into %s: %d added, %d changed, %d removed."
          .formatted(
              Terminal.count(caseIds.size(), "case"), suite.quoted(), added, changed, removed);
    }
  }

  public List<Suite> all() {
    return items("/suites").stream().map(Suite::of).toList();
  }

  public Suite find(String nameOrId) {
    List<Suite> all = all();
    return Stream.concat(
            all.stream().filter(suite -> suite.id.equals(nameOrId)),
            all.stream().filter(suite -> suite.name.equalsIgnoreCase(nameOrId)))
        .findFirst()
        .orElseThrow(
            () ->
                new OperatorError(
                    "No suite has the name or id %s. %s"
                        .formatted(
                            quote(nameOrId),
                            choices("suites", all.stream().map(Suite::name).toList()))));
  }

  /** The ids of the named cases, which must be {@code among} some, unless that is null. */
  public List<String> caseIds(Suite suite, List<String> names, @Nullable List<String> among) {
    Map<String, String> ids = new LinkedHashMap<>();
    for (JsonNode each : items(suite.path() + "/cases")) {
      String id = each.path("id").asString();
      if (among == null || among.contains(id)) {
        ids.put(each.path("name").asString(), id);
      }
    }
    for (String name : names) {
      if (!ids.containsKey(name)) {
        throw new OperatorError(
            "No case has the name %s. %s".formatted(quote(name), choices("cases", ids.keySet())));
      }
    }
    return names.stream().map(name -> requireNonNull(ids.get(name))).toList();
  }

  /** The newest first. */
  public List<JsonNode> runs(Suite suite) {
    return items(suite.path() + "/runs");
  }

  public JsonNode export(Suite suite, boolean asScripts) {
    return api.get(suite.path() + "/file?asScripts=" + asScripts);
  }

  public Loaded load(Path file, boolean prune) {
    JsonNode loaded;
    try {
      loaded = api.create("/suites/load?prune=" + prune, SuiteFormat.read(file));
    } catch (Refusal refusal) {
      throw Refusal.invalid("%s was not loaded. %s".formatted(file, refusal.detail()));
    }
    return new Loaded(
        Suite.of(loaded.path("suite")),
        loaded.path("caseIds").valueStream().map(JsonNode::asString).toList(),
        loaded.path("added").asInt(),
        loaded.path("changed").asInt(),
        loaded.path("removed").asInt(),
        loaded
            .path("leftOut")
            .valueStream()
            .map(each -> new LeftOut(each.path("name").asString(), each.path("cause").asString()))
            .toList());
  }

  private List<JsonNode> items(String path) {
    List<JsonNode> items = new ArrayList<>();
    api.forEachItem(path, items::add);
    return items;
  }

  private static String choices(String noun, Collection<String> names) {
    if (names.isEmpty()) {
      return "There are no %s.".formatted(noun);
    }
    return "The %s are %s%s."
        .formatted(
            noun,
            names.stream()
                .limit(MAX_LISTED)
                .map(SuiteClient::quote)
                .collect(Collectors.joining(", ")),
            names.size() > MAX_LISTED ? " and %d more".formatted(names.size() - MAX_LISTED) : "");
  }

  private static String quote(String name) {
    return '"' + Terminal.inert(name) + '"';
  }
}
