package dev.turnbook.command.provider.pull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Provider;
import dev.turnbook.command.provider.integration.ProviderClient;
import dev.turnbook.reader.pulled.LangSmithRuns;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.json.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Pulls the LangSmith traces, of any project, whose metadata has a chat's id. */
@Component
record LangSmithSource(ProviderClient client) implements TraceSource {
  private static final int PROJECTS_PER_QUERY = 100;

  @Override
  public Provider provider() {
    return Provider.LANGSMITH;
  }

  @Override
  public String check(Integration integration) throws InterruptedException {
    return new LangSmithApi(new ProviderRequests(client, integration, ProviderRequests.CHECK_TIME))
            .hasProjects()
        ? "The key can read the workspace's projects."
        : "The key is accepted, and its workspace has no projects.";
  }

  /** Not every run of a trace has the metadata, so traces are fetched by their ids. */
  @Override
  public void read(ProviderRequests calls, ChatQuery query, Consumer<List<ReceivedSpan>> traces)
      throws InterruptedException {
    LangSmithApi api = new LangSmithApi(calls);

    String filter =
        "and(in(metadata_key, %s), eq(metadata_value, %s))"
            .formatted(
                Json.OWN.writeValueAsString(LangSmithRuns.CHAT_KEYS),
                Json.OWN.writeValueAsString(query.externalId()));
    for (List<String> projects : Lists.partition(api.projects(), PROJECTS_PER_QUERY)) {
      Map<String, Instant> starts =
          api.matching(projects, query, filter)
              .firstOfEachTrace(
                  "trace_id",
                  run -> LangSmithRuns.names(run, query.externalId()),
                  LangSmithRuns::dayOfRoot);
      PullProgress progress = query.progress();
      progress.fetchMissing(
          starts.keySet(),
          TRACES_PER_QUERY,
          batch -> {
            // The first API allows three times as many queries that reach back a week or less.
            Instant start = Collections.min(Maps.filterKeys(starts, batch::contains).values());
            api.ofTraces(projects, query.forWholeTracesSince(start), batch)
                .traces("trace_id", batch)
                .forEach((id, runs) -> traces.accept(LangSmithRuns.of(query.chat(), id, runs)));
          });
    }
  }
}
