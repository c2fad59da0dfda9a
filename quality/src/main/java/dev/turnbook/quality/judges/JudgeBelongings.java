package dev.turnbook.quality.judges;

/** A store of something that goes with its judge. */
public interface JudgeBelongings {
  /** Runs in the transaction that deletes the judge. */
  void deleteOfJudge(String judge);
}
