package dev.turnbook.cli.commands;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
    name = "backfill",
    description =
        "Have a running server fetch past ElevenLabs calls: one, or a range of dates. Needs an admin key.")
public final class BackfillCommand extends AdminCommand {
  private static final int MAX_PAGES_WITHOUT_NEWS = 10;
  private static final int MAX_FAILURES_IN_A_ROW = 5;
  private static final int REPORT_EVERY = 25;
  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";

  @CommandLine.Mixin IntegrationOption integration = new IntegrationOption();

  @CommandLine.ArgGroup(multiplicity = "1")
  Choice choice = new Choice();

  static final class Choice {
    @Option(names = "--call", paramLabel = "ID", description = "One ElevenLabs conversation id.")
    @Nullable String call;

    @CommandLine.ArgGroup(exclusive = false)
    @Nullable Range range;
  }

  static final class Range {
    @Option(
        names = "--from",
        required = true,
        paramLabel = "TIME",
        description = "The first day in UTC, such as 2026-03-01, or a time.")
    String from = "";

    @Option(
        names = "--to",
        paramLabel = "TIME",
        description = "The last day, or the time to stop before. Default: now.")
    @Nullable String to;

    @Option(names = "--agent", paramLabel = "ID", description = "Only this agent's calls.")
    @Nullable String agent;
  }

  private int stored;
  private int unfinished;
  private int failed;
  private int failuresInARow;

  @Override
  void run(ApiClient api) {
    String path = integration.callsPath(api);
    try {
      if (choice.range == null) {
        bringIn(api, path, requireNonNull(choice.call));
      } else {
        walk(api, path, choice.range);
      }
    } finally {
      out()
          .printf(
              "Stored %s; %d unfinished, %d failed.%n",
              Terminal.count(stored, "call"), unfinished, failed);
    }
    if (failed > 0) {
      throw new OperatorError("Not every call was stored. Running this again doubles nothing.");
    }
  }

  private void walk(ApiClient api, String path, Range range) {
    Map<String, String> search = search(range);
    Set<String> calls = new HashSet<>();
    Set<String> cursors = new HashSet<>();
    for (int pagesWithoutNews = 0; ; ) {
      JsonNode page = api.create(path + "/search", search);
      pagesWithoutNews++;
      for (JsonNode id : page.path("conversationIds")) {
        if (calls.add(id.asString())) {
          pagesWithoutNews = 0;
          bringIn(api, path, id.asString());
          if (calls.size() % REPORT_EVERY == 1) {
            err().printf("%s so far, %d stored%n", Terminal.count(calls.size(), "call"), stored);
          }
        }
      }
      if (!page.hasNonNull("nextCursor")) {
        return;
      }
      String cursor = page.path("nextCursor").asString();
      if (!cursors.add(cursor) || pagesWithoutNews >= MAX_PAGES_WITHOUT_NEWS) {
        throw new OperatorError(
            "The provider's list of calls goes round in circles, so some may be missing. Try a shorter range.");
      }
      search.put("cursor", cursor);
    }
  }

  private void bringIn(ApiClient api, String path, String call) {
    String outcome;
    String detail;
    try {
      JsonNode result = api.create(path + "/backfill", Map.of("conversationId", call));
      outcome = result.path("outcome").asString();
      detail = result.path("detail").asString("");
    } catch (Refusal refusal) {
      outcome = "failed";
      detail = refusal.detail();
    }
    switch (outcome) {
      case "stored" -> stored++;
      case "unfinished" -> unfinished++;
      default -> failed++;
    }
    if (!outcome.equals("stored")) {
      err().println(Terminal.inert(call + ": " + detail));
    }
    failuresInARow = outcome.equals("failed") ? failuresInARow + 1 : 0;
    if (failuresInARow >= MAX_FAILURES_IN_A_ROW) {
      throw new OperatorError("Stopped after %d failures in a row.".formatted(failuresInARow));
    }
  }

  private static Map<String, String> search(Range range) {
    Instant to =
        range.to == null
            ? Instant.now()
            : time("--to", range.to).plus(Duration.ofDays(range.to.matches(DATE) ? 1 : 0));
    Map<String, String> search =
        new HashMap<>(Map.of("from", time("--from", range.from).toString(), "to", to.toString()));
    if (range.agent != null) {
      search.put("agentId", range.agent);
    }
    return search;
  }

  private static Instant time(String option, String text) {
    return Times.parse(option, text.matches(DATE) ? text + "T00:00:00Z" : text);
  }
}
