package dev.turnbook.reader.shape;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the question out of frameworks' stock prompts. Each is known by its own phrases. */
final class PromptTemplates {
  /**
   * A stock prompt that begins with {@code opening}, and has the question between {@code before}
   * and {@code after}.
   *
   * @param closesPrompt whether the question comes last, so that {@code after} ends the prompt
   */
  private record Template(String opening, String before, String after, boolean closesPrompt) {
    @Nullable String question(String prompt) {
      if (!prompt.startsWith(opening) || (closesPrompt && !prompt.endsWith(after))) {
        return null;
      }
      int label = closesPrompt ? prompt.lastIndexOf(before) : prompt.indexOf(before);
      int start = label + before.length();
      int end = closesPrompt ? prompt.length() - after.length() : prompt.indexOf(after, start);
      return label < 0 || end <= start ? null : prompt.substring(start, end).strip();
    }
  }

  private static final String TASK = "Current Task: ";

  private static final List<Template> KNOWN =
      List.of(
          // CrewAI, with and without a system message.
          early(TASK, TASK, "\n\nThis is the expect"),
          early(TASK, TASK, "\n\nBegin! This is VERY important"),
          early(TASK, TASK, "\n\nProvide your complete response:"),
          early("You are ", "\n" + TASK, "\n\nThis is the expect"),
          // LlamaIndex.
          last("Context information ", "answer the query.\nQuery: ", "\nAnswer:"),
          early(
              "The original query is as follows: ", "follows: ", "\nWe have provided an existing"),
          early("You are an expert Q&A system", "\nQuery: ", "\nOriginal Answer: "),
          last("Given a conversation (between", "<Follow Up Message>\n", "<Standalone question>"),
          // LangChain.
          last("Use the following pieces of context", "\n\nQuestion: ", "\nHelpful Answer:"),
          early("You are an assistant for question-answering tasks", "\nQuestion: ", "\nContext: "),
          last("Given the following conversation", "\nFollow Up Input: ", "\nStandalone question:"),
          last("The following is a friendly conversation", "\nHuman: ", "\nAI:"),
          early("Answer the following questions as best", "Begin!\n\nQuestion: ", "\nThought:"),
          // Spring AI.
          last("Context information is below.", "\n\nQuery: ", "\n\nAnswer:"),
          // The chat templates of local models.
          last("<start_of_turn>", "<start_of_turn>user\n", "<end_of_turn>\n<start_of_turn>model"),
          last("<s>[INST]", "[INST]", "[/INST]"),
          last("[INST]", "[INST]", "[/INST]"),
          last("<|im_start|>", "<|im_start|>user\n", "<|im_end|>\n<|im_start|>assistant"),
          last(
              "<|begin_of_text|>",
              "user<|end_header_id|>",
              "<|eot_id|><|start_header_id|>assistant<|end_header_id|>"));

  /** How Spring AI and LangChain4j begin the documents that they put after the question. */
  private static final List<String> APPENDICES =
      List.of(
          "\nContext information is below, surrounded by -----",
          "\n\nAnswer using the following information:\n");

  /** Llama 2 has the system prompt inside the first question. */
  private static final String END_OF_SYSTEM = "<</SYS>>";

  private PromptTemplates() {}

  /** The question in a stock prompt, else null. The prompt must have no white space around it. */
  static @Nullable String question(String prompt) {
    for (Template template : KNOWN) {
      String question = template.question(prompt);
      if (question != null) {
        return question.startsWith("<<SYS>>") && question.contains(END_OF_SYSTEM)
            ? question.substring(question.indexOf(END_OF_SYSTEM) + END_OF_SYSTEM.length()).strip()
            : question;
      }
    }
    for (String appendix : APPENDICES) {
      int start = prompt.indexOf(appendix);
      if (start > 0) {
        return prompt.substring(0, start).strip();
      }
    }
    return null;
  }

  private static Template early(String opening, String before, String after) {
    return new Template(opening, before, after, false);
  }

  private static Template last(String opening, String before, String after) {
    return new Template(opening, before, after, true);
  }
}
