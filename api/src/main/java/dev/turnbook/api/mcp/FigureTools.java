package dev.turnbook.api.mcp;

import dev.turnbook.query.figures.analytics.Analytics;
import dev.turnbook.query.figures.compare.CompareQuery;
import dev.turnbook.query.figures.compare.Comparison;
import dev.turnbook.query.figures.compare.Comparisons;
import dev.turnbook.query.figures.compare.Difference;
import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.figures.tally.Grouping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that count and compare turns. */
@Component
@Lazy
record FigureTools(Analytics analytics, Comparisons comparisons) implements Toolset {

  private static final int GROUPS = 31;
  private static final Pattern CURSOR = Pattern.compile("\\d{1,9}");
  private static final String KEYED =
      "model, tool, framework, topic, userId, agentName, agentVersion, environment, channel, intent or metadata.<key>";

  @Override
  public List<Tool> tools() {
    return List.of(
        new Tool(
            "get_analytics",
            "Count turns, failures, cost and scores",
            Tool.Kind.LIST,
            """
            Gives the conversations, turns, failed turns, failed tool calls, latency, tokens, cost \
            in US dollars and scores of a period, in total and by group. Days and hours come in \
            order, and other groups with the most turns first. A group with no key has the turns \
            without a value. The cost leaves out unpricedCalls: say so when there are any. Do not \
            judge two groups by these figures alone, but call compare_groups.\
            """,
            Filters.ofFiguresWith(
                Parameter.text("by", "What to group by: day, hour, " + KEYED + ".")
                    .with("default", "day"),
                Parameter.limit(GROUPS),
                Parameter.CURSOR),
            this::analyse),
        new Tool(
            "compare_groups",
            "Compare two versions, models or periods",
            Tool.Kind.LIST,
            """
            Tells how group b differs from group a in failure rates, latency, tokens, cost, turns \
            and each score's mean. Each difference is b less a, with a 95% interval, a verdict and \
            a summary in words. The verdict unclear means too few conversations to tell, not that \
            the groups are equal. get_analytics with the same by lists the keys.\
            """,
            Filters.ofFiguresWith(
                Parameter.text("by", "What the groups differ in: period, " + KEYED + ".").needed(),
                Parameter.text(
                        "a",
                        "The key of the group to compare with. A period is FROM/TO without its end, such as 2026-03-01/2026-03-08.")
                    .needed(),
                Parameter.text("b", "The group that the verdicts speak of.").needed()),
            this::compare));
  }

  private ObjectNode analyse(ToolRequest request) {
    Grouping by = Grouping.parse(request.arguments());
    int limit = request.integer("limit", 1, AnswerBudget.MAX_LIMIT, GROUPS);
    int served = request.cursor(CURSOR).map(place -> Integer.parseInt(place.group())).orElse(0);
    Analytics.Result result =
        analytics.analyse(request.workspace(), by, FigureQuery.parse(request.arguments()));
    List<Analytics.Group> groups = new ArrayList<>(result.groups());
    if (!(by instanceof Grouping.ByTime)) {
      groups.sort(Comparator.comparingLong(group -> -group.figures().turns()));
    }
    ObjectNode preamble = AnswerBudget.object().put("truncated", result.truncated());
    preamble.set("total", figures(result.total()));
    List<JsonNode> page =
        AnswerBudget.fitting(
            preamble,
            Math.min(limit, groups.size() - served),
            i -> figures(groups.get(served + i)));
    int next = served + page.size();
    return AnswerBudget.page(
        preamble, "groups", page, next < groups.size() ? Integer.toString(next) : null);
  }

  private ObjectNode compare(ToolRequest request) {
    Comparison comparison =
        comparisons.compare(request.workspace(), CompareQuery.parse(request.arguments()));
    ObjectNode answer = AnswerBudget.object();
    answer.set("a", figures(comparison.a()));
    answer.set("b", figures(comparison.b()));
    List<Difference> all = List.copyOf(comparison.differences().values());
    List<JsonNode> fitting = AnswerBudget.fitting(answer, all.size(), i -> named(all.get(i)));
    answer.putArray("differences").addAll(fitting);
    return answer.put("truncated", comparison.truncated() || fitting.size() < all.size());
  }

  private static JsonNode named(Difference difference) {
    return AnswerBudget.object()
        .put("measure", difference.measure().name())
        .setAll(AnswerBudget.tree(difference));
  }

  /** Only scores can make figures large, so those are what is cut. */
  private static JsonNode figures(Object figures) {
    ObjectNode tree = AnswerBudget.tree(figures);
    return tree.set("scores", Shortener.fit(tree.get("scores"), AnswerBudget.SUMMARY_BYTES, null));
  }
}
