package dev.turnbook.quality.ask;

import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.quality.evidence.ChatText;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.quality.models.Models;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Answers questions about conversations. It stores nothing but the count of tokens. */
@Component
public final class Questions {
  private static final int CHAT_TOKENS = 24_000;
  private static final int MAX_OUTPUT_TOKENS = 4000;
  private static final int MAX_ROUNDS = 6;
  private static final int MAX_TOOLS_PER_ROUND = 4;
  private static final String TOO_MANY_TOOLS =
      "Not run: call at most %d tools at once.".formatted(MAX_TOOLS_PER_ROUND);
  private static final String ANSWER_NOW = "\n\nNo more tools can be called. Give your answer now.";

  /** A reply, with its answer unless it calls tools. */
  private record Round(ModelReply reply, QuestionPrompt.@Nullable Said said) {
    static Round of(ModelReply reply) throws ModelFailure {
      return new Round(reply, reply.toolCalls().isEmpty() ? QuestionPrompt.read(reply) : null);
    }
  }

  private final WindowReader windows;
  private final Models models;
  private final TokenBudgets budgets;
  private final ObjectProvider<ReadingTools> tools;
  private final Masking masking;
  private final OpenQuestions open;
  private final Clock clock;
  private final long dailyTokens;

  Questions(
      WindowReader windows,
      Models models,
      TokenBudgets budgets,
      ObjectProvider<ReadingTools> tools,
      Masking masking,
      OpenQuestions open,
      Clock clock,
      Settings settings) {
    this.windows = windows;
    this.models = models;
    this.budgets = budgets;
    this.tools = tools;
    this.masking = masking;
    this.open = open;
    this.clock = clock;
    dailyTokens = settings.questionTokens();
  }

  public boolean areOff() {
    return dailyTokens == 0;
  }

  /** The connections that a question may name, oldest first. */
  public List<ModelConnection> connections(String workspace) {
    return areOff()
        ? List.of()
        : models.connections(workspace).stream()
            .map(each -> new ModelConnection(each.id(), each.name(), each.type()))
            .toList();
  }

  public Answer ask(Caller caller, String conversation, Question question)
      throws InterruptedException {
    if (areOff()) {
      throw Refusal.unavailable(
          "Questions are off on this server, since %s is 0".formatted(Settings.QUESTION_TOKENS));
    }
    requireShown(caller, conversation);
    models.require(caller.workspace(), question.integration());
    return open.answer(
        new OpenQuestions.Key(caller, conversation, question),
        () -> answer(caller, conversation, question));
  }

  private Answer answer(Caller caller, String conversation, Question question)
      throws InterruptedException {
    String workspace = caller.workspace();
    Window whole = windows.all(workspace, conversation);
    ChatText chat = ChatText.of(whole, CHAT_TOKENS);
    QuestionCalls calls =
        new QuestionCalls(models, budgets, clock, dailyTokens, workspace, question.integration());
    List<ModelRequest.Tool> offered = tools.getObject().describe();
    List<ModelRequest.Turn> turns = new ArrayList<>();
    // Masked, an address in the question is the same text as in the conversation.
    turns.add(
        new ModelRequest.Asked(
            QuestionPrompt.opening(conversation, chat, masked(workspace, question.text()))));

    for (int number = 1; ; number++) {
      ModelRequest request =
          new ModelRequest(
              question.model(),
              QuestionPrompt.INSTRUCTIONS,
              List.copyOf(turns),
              offered,
              null,
              MAX_OUTPUT_TOKENS);
      Round round = calls.call(request, () -> requireShown(caller, conversation), Round::of);
      QuestionPrompt.Said said = round.said;
      if (said != null) {
        requireShown(caller, conversation);
        return new Answer(
            masked(workspace, said.answer()),
            question.model(),
            chat.check(said.quotes()).stream()
                .map(evidence -> Citation.of(evidence, whole))
                .toList(),
            calls.used(),
            chat.shortened().orElse(null));
      }
      if (number == MAX_ROUNDS) {
        throw new Refusal(
            Refusal.Reason.PROVIDER,
            "The model still called tools after %d rounds. Ask a narrower question."
                .formatted(MAX_ROUNDS));
      }
      turns.add(runTools(caller, round.reply, number + 1 == MAX_ROUNDS ? ANSWER_NOW : ""));
    }
  }

  private ModelRequest.Answered runTools(Caller caller, ModelReply reply, String afterEach) {
    List<String> results = new ArrayList<>();
    for (ModelReply.ToolCall call : reply.toolCalls()) {
      results.add(
          (results.size() < MAX_TOOLS_PER_ROUND
                  ? tools.getObject().call(caller, call)
                  : TOO_MANY_TOOLS)
              + afterEach);
    }
    return new ModelRequest.Answered(reply, results);
  }

  /** A conversation that is erased meanwhile is sent no further, and gets no answer. */
  private void requireShown(Caller caller, String conversation) {
    windows.version(caller.workspace(), conversation);
  }

  private String masked(String workspace, String text) {
    return masking.of(workspace).map(masker -> masker.text(text)).orElse(text);
  }
}
