package dev.turnbook.application.alerts;

import dev.turnbook.shared.identity.Actor;
import java.util.List;
import java.util.Map;

/** Lets an erasure find and delete the judges whose filters name what is erased. */
public interface JudgeFilters {
  /** A judge, and entries of its filter. */
  record Filtered(String workspace, String id, String name, Map<String, String> entries) {}

  List<Filtered> filtersOf(String workspace);

  void deleteFiltered(Actor actor, Filtered judge);
}
