package dev.turnbook.application.alerts;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import dev.turnbook.application.settings.PublicUrl;
import dev.turnbook.application.sync.Webhook;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Writes a rule's messages. They hold figures and the rule's own names, and nothing of its filter.
 */
@Component
record AlertMessages(PublicUrl publicUrl) {
  /** Slack reads these three as markup, such as a mention of the whole channel. */
  private static final Escaper SLACK_TEXT =
      Escapers.builder()
          .addEscape('&', "&amp;")
          .addEscape('<', "&lt;")
          .addEscape('>', "&gt;")
          .build();

  private enum Event {
    STARTED("alert.started", ":rotating_light: Alert"),
    ENDED("alert.ended", ":white_check_mark: Ended"),
    TEST("alert.test", ":wave: Test");

    private final String type;
    private final String slackHeading;

    Event(String type, String slackHeading) {
      this.type = type;
      this.slackHeading = slackHeading;
    }
  }

  /** The body of an incoming webhook. Slack has no session, so it must not fetch the link. */
  record SlackBody(String text, @JsonProperty("unfurl_links") boolean unfurlLinks) {}

  record StandardBody(String type, Instant timestamp, Data data) {}

  record Data(
      String workspace,
      String id,
      String name,
      String metric,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double above,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double below,
      int windowMinutes,
      @Nullable Double value,
      long turns,
      String text,
      String link) {}

  Webhook started(AlertRule rule, Reading reading) {
    return write(Event.STARTED, rule, reading, finding(rule.condition(), reading, "which is"));
  }

  Webhook ended(AlertRule rule, Reading reading) {
    return write(Event.ENDED, rule, reading, finding(rule.condition(), reading, "no longer"));
  }

  Webhook test(AlertRule rule, Instant now) {
    return write(
        Event.TEST,
        rule,
        new Reading(now.truncatedTo(ChronoUnit.MILLIS), null, 0),
        "This is only a test. " + rule.condition().describe() + '.');
  }

  private static String finding(Condition condition, Reading reading, String relation) {
    Metric metric = condition.metric();
    Double value = reading.value();
    if (value == null) {
      return "The %s has no data over %s, so it may not have recovered."
          .formatted(metric.noun(), condition.window());
    }
    String turns = reading.turns() == 1 ? " (1 turn)" : " (" + reading.turns() + " turns)";
    return "The %s is %s over %s%s, %s %s."
        .formatted(
            metric.noun(),
            metric.show(value),
            condition.window(),
            metric.kind() == Metric.Kind.TURNS || metric.countsIssues() ? "" : turns,
            relation,
            condition.limit());
  }

  private Webhook write(Event event, AlertRule rule, Reading reading, String text) {
    String link = publicUrl.of(AlertLinks.forMessage(rule, reading));
    return Webhook.of(
        switch (rule.format()) {
          case SLACK -> slack(event, rule, text, link);
          case STANDARD -> standard(event, rule, reading, text, link);
        });
  }

  private static SlackBody slack(Event event, AlertRule rule, String text, String link) {
    return new SlackBody(
        "%s: *%s*\n%s <%s|Open in Turnbook>"
            .formatted(
                event.slackHeading,
                SLACK_TEXT.escape(rule.name()),
                SLACK_TEXT.escape(text),
                SLACK_TEXT.escape(link)),
        false);
  }

  private static StandardBody standard(
      Event event, AlertRule rule, Reading reading, String text, String link) {
    Condition condition = rule.condition();
    return new StandardBody(
        event.type,
        reading.at(),
        new Data(
            rule.workspace(),
            rule.id(),
            rule.name(),
            condition.metric().field(),
            condition.above() ? condition.threshold() : null,
            condition.above() ? null : condition.threshold(),
            condition.windowMinutes(),
            reading.value(),
            reading.turns(),
            text,
            link));
  }
}
