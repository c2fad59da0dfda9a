package dev.turnbook.webapp.judges;

import com.google.common.base.Ascii;
import dev.turnbook.quality.judges.Coverage;
import dev.turnbook.quality.judges.JudgeVersion;
import dev.turnbook.quality.judges.Judgements;
import dev.turnbook.quality.judges.Rubric;
import dev.turnbook.shared.score.Evidence;
import dev.turnbook.shared.score.Score;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How pages word judges and their verdicts. */
public final class JudgeWords {
  private JudgeWords() {}

  public static String rubric(Rubric rubric) {
    String words = rubric.label().replace('-', ' ');
    return Ascii.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  public static String question(JudgeVersion version) {
    Rubric rubric = version.definition().rubric();
    return rubric == null ? "Own question" : rubric(rubric);
  }

  public static String state(Judgements.State state) {
    return switch (state) {
      case JUDGED -> "Judged";
      case WAITING -> "Waiting";
      case SAMPLED_OUT -> "Sampled out";
      case OVER_BUDGET -> "Over budget";
      case FAILED -> "Failed";
    };
  }

  public static long count(Coverage coverage, Judgements.State state) {
    return switch (state) {
      case JUDGED -> coverage.judged();
      case WAITING -> coverage.waiting();
      case SAMPLED_OUT -> coverage.sampledOut();
      case OVER_BUDGET -> coverage.overBudget();
      case FAILED -> coverage.failed();
    };
  }

  public static String share(double share) {
    return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + '%';
  }

  /** The style of a badge with a verdict's label. */
  public static String look(@Nullable String label) {
    if (Score.PASS.equals(label)) {
      return "good";
    }
    return Score.FAIL.equals(label) ? "bad" : "";
  }

  public static String place(Evidence evidence) {
    Integer index = evidence.messageIndex();
    if (index != null) {
      return "Message " + (index + 1);
    }
    if (evidence.traceId() == null) {
      return "The instructions";
    }
    return evidence.spanId() == null ? "A turn" : "A step";
  }

  /** With {@code asJudged}, it opens the version that the judge read, where the quote still is. */
  public static String link(
      String conversation, Score verdict, Evidence evidence, boolean asJudged) {
    Integer index = evidence.messageIndex();
    return PageQuery.NONE
        .with("version", asJudged ? Objects.toString(verdict.judgedVersion(), null) : null)
        .with("message", index == null ? null : Integer.toString(index + 1))
        .with("trace", evidence.traceId())
        .with("span", evidence.spanId())
        .with("at", (index == null && evidence.traceId() == null) ? "first" : null)
        .on(Links.conversation(conversation));
  }
}
