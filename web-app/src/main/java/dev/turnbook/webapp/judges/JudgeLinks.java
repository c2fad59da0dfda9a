package dev.turnbook.webapp.judges;

import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.Judgements;
import dev.turnbook.quality.trials.Trial;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import org.jspecify.annotations.Nullable;

/** The addresses of the judges' pages. */
public final class JudgeLinks {
  public static final String ALL = Links.ROOT + "/settings/judges";
  public static final String NEW = ALL + "/new";
  static final String ROUTE = ALL + "/{id}";

  private JudgeLinks() {}

  public static String judge(Judge judge) {
    return ALL + '/' + judge.id();
  }

  public static String newTrial(Judge judge, int version) {
    return judge(judge) + "/try?version=" + version;
  }

  public static String trial(Judge judge, Trial trial) {
    return judge(judge) + "/trials/" + trial.id();
  }

  public static String conversations(Judge judge, Judgements.State state, @Nullable String cursor) {
    return PageQuery.NONE
        .with("state", state.label())
        .with("cursor", cursor)
        .on(judge(judge) + "/conversations");
  }

  /** The list of the conversations that have its verdict with this label. */
  public static String verdicts(Judge judge, String label) {
    return PageQuery.NONE
        .with("score", judge.name())
        .with("scoreLabel", label)
        .on(Links.CONVERSATIONS);
  }

  public static String agreement(Judge judge) {
    return PageQuery.NONE.with("judge", judge.name()).on(Links.ROOT + "/agreement");
  }
}
