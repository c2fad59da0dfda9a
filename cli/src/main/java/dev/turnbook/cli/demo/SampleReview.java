package dev.turnbook.cli.demo;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;

/** What made-up reviewers found in a chat. Both maps go by the name of the author's key. */
record SampleReview(String chat, Map<String, String> verdicts, Map<String, String> comments) {
  SampleReview {
    comments = requireNonNullElse(comments, Map.of());
  }

  static List<SampleReview> all() {
    return List.of(ScriptFiles.read("reviews.yaml", SampleReview[].class));
  }
}
