package dev.turnbook.api.mcp;

import dev.turnbook.quality.review.Agreement;
import dev.turnbook.quality.review.AgreementQuery;
import dev.turnbook.quality.review.Agreements;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.parameters.RawParameters;
import java.util.List;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tool that compares reviewers. */
@Component
@Lazy
record ReviewTools(Agreements agreements) implements Toolset {
  @Override
  public List<Tool> tools() {
    return List.of(
        new Tool(
            "get_agreement",
            "Tell how far reviewers agree",
            Tool.Kind.LIST,
            """
            Compares the authors of the score whose name you must give as score. For each two \
            authors who scored the same conversations, turns or messages, it gives how many they \
            share, the share with the same answer, Cohen's kappa, the confusion table and some \
            disagreements. A kappa of 0 is chance and 1 is full agreement; with few shared \
            subjects it means little. If the answer is truncated, name a and b.\
            """,
            Filters.ofListWith(
                Parameter.text("a", "Only the pairs of this author."),
                Parameter.text("b", "The other author.")),
            this::compare));
  }

  private ObjectNode compare(ToolRequest request) {
    RawParameters arguments = request.arguments();
    Agreements.Report report =
        agreements.of(
            request.workspace(),
            AgreementQuery.parse(arguments, ConversationFilter.parse(arguments), request.caller()));
    ObjectNode answer = AnswerBudget.object().put("score", report.score());
    List<Agreement> pairs = report.pairs();
    List<JsonNode> fitting =
        AnswerBudget.fitting(
            answer,
            pairs.size(),
            i -> Shortener.fit(AnswerBudget.tree(pairs.get(i)), AnswerBudget.ITEM_BYTES, null));
    new Agreements.Report(report.score(), pairs.subList(0, fitting.size()), false)
        .disclose(request.disclosure());
    answer.putArray("pairs").addAll(fitting);
    return answer.put("truncated", report.truncated() || fitting.size() < pairs.size());
  }
}
