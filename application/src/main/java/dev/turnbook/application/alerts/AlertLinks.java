package dev.turnbook.application.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The paths of the pages that show what is behind a rule's figure. */
public final class AlertLinks {
  /** Takes a rule's id and the end of a window, and redirects to {@link #conversations}. */
  public static final String REDIRECT = "/app/alerts/{id}";

  private static final String LIST = "/app/conversations";
  private static final String ISSUES = "/app/issues";
  private static final String OVERVIEW = "/app/overview";

  private AlertLinks() {}

  /**
   * The list of the conversations, or issues, behind the figure of the window that ends at a time.
   */
  public static String conversations(Condition condition, Instant end) {
    if (condition.metric().countsIssues()) {
      return ISSUES + "?state=regressed";
    }
    Map<String, String> query = new LinkedHashMap<>();
    query.put("turnFrom", condition.windowStart(end).toString());
    query.put("turnTo", end.toString());
    Metric metric = condition.metric();
    query.putAll(
        switch (metric.kind()) {
          case FAILURE_RATE -> Map.of("turnFailed", "turn");
          case TOOL_FAILURE_RATE -> Map.of("turnFailed", "tool");
          case SCORE -> Map.of("turnScore", metric.score());
          case LATENCY_P95 -> Map.of("sort", "duration");
          case COST -> Map.of("sort", "cost");
          case TURNS, REGRESSED_ISSUES -> Map.<String, String>of();
        });
    query.putAll(condition.filter().values());
    return query.entrySet().stream()
        .map(entry -> encode(entry.getKey()) + '=' + encode(entry.getValue()))
        .collect(Collectors.joining("&", LIST + '?', ""));
  }

  /**
   * A filter's values must not leave the server, so the link of a rule with a filter goes by the
   * rule's id. Silence has no conversations to list, so that link goes to the Overview.
   */
  static String forMessage(AlertRule rule, Reading reading) {
    Condition condition = rule.condition();
    Instant end = reading.at();
    if (condition.metric().countsIssues()) {
      return reading.issues().size() == 1
          ? ISSUES + '/' + reading.issues().get(0)
          : conversations(condition, end);
    }
    if (!condition.filter().isEmpty()) {
      return REDIRECT.replace("{id}", rule.id()) + "?at=" + encode(end.toString());
    }
    boolean watchesSilence = condition.metric().kind() == Metric.Kind.TURNS && !condition.above();
    return watchesSilence ? OVERVIEW : conversations(condition, end);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
