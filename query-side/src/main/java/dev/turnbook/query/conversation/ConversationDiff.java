package dev.turnbook.query.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import com.github.difflib.DiffUtils;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.DeltaType;
import com.google.common.collect.Lists;
import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;

/**
 * What changed between two versions. Indexes count in the messages of the version named.
 *
 * @param instructions absent unless they changed
 * @param startedAt absent unless the start moved
 * @param expired what could not be compared
 */
public record ConversationDiff(
    long from,
    long to,
    List<Placed> added,
    List<Placed> removed,
    List<Changed> changed,
    @Nullable ChangedInstructions instructions,
    List<MetadataChange> metadata,
    @Nullable MovedStart startedAt,
    List<ScoreChange> scores,
    List<Expired> expired) {
  /** Past this many messages on the two sides, they are compared place by place. */
  private static final int MAX_ALIGNED = 10_000;

  /** A message that only one of the versions has. */
  public record Placed(int index, @JsonRawValue String message) {}

  /** A message that stands in the place of another. */
  public record Changed(
      int fromIndex, int toIndex, @JsonRawValue String before, @JsonRawValue String after) {}

  /** A top-level key. The value is absent on the side that lacks the key. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record MetadataChange(
      String key, @JsonRawValue @Nullable String before, @JsonRawValue @Nullable String after) {}

  /** The two versions' instructions, absent on a side that has none. */
  public record ChangedInstructions(@Nullable String before, @Nullable String after) {}

  /** The two versions' {@code startedAt}. */
  public record MovedStart(Instant before, Instant after) {}

  /** What a version had, and retention has deleted. */
  public record Expired(long version, Content content) {}

  /** {@code TRACES} are some or all of those that a version's messages are built from. */
  public enum Content {
    MESSAGES,
    TRACES,
    INSTRUCTIONS,
    METADATA;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What has expired on one side would show as added or removed, so it is not compared. */
  static ConversationDiff of(DiffSide earlier, DiffSide later) {
    var diff =
        new ConversationDiff(
            earlier.version(),
            later.version(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            changedInstructions(earlier, later),
            new ArrayList<>(),
            movedStart(earlier, later),
            ScoreChange.between(earlier.scores(), later.scores()),
            Stream.of(earlier, later)
                .flatMap(
                    side -> side.expired().stream().map(gone -> new Expired(side.version(), gone)))
                .distinct()
                .toList());
    // Two built versions lack the same traces, so what is left of them can be compared.
    boolean bothBuilt = !earlier.isImported() && !later.isImported();
    if (bothBuilt || (!earlier.lacksMessages() && !later.lacksMessages())) {
      diff.compareMessages(messages(earlier.view()), messages(later.view()));
    }
    if (diff.expired.stream().noneMatch(gone -> gone.content == Content.METADATA)) {
      diff.compareMetadata(metadataOf(earlier.view()), metadataOf(later.view()));
    }
    return diff;
  }

  private static @Nullable ChangedInstructions changedInstructions(
      DiffSide earlier, DiffSide later) {
    String before = earlier.view().map(ConversationView::instructions).orElse(null);
    String after = later.view().map(ConversationView::instructions).orElse(null);
    boolean expired =
        earlier.expired().contains(Content.INSTRUCTIONS)
            || later.expired().contains(Content.INSTRUCTIONS);
    return expired || Objects.equals(before, after) ? null : new ChangedInstructions(before, after);
  }

  private static @Nullable MovedStart movedStart(DiffSide earlier, DiffSide later) {
    List<Instant> starts =
        Stream.of(earlier, later)
            .flatMap(side -> side.view().stream())
            .map(view -> view.summary().startedAt())
            .distinct()
            .toList();
    return starts.size() < 2 ? null : new MovedStart(starts.get(0), starts.get(1));
  }

  private void compareMetadata(Map<String, String> before, Map<String, String> after) {
    Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .filter(key -> !Objects.equals(canonical(before.get(key)), canonical(after.get(key))))
        .forEach(key -> metadata.add(new MetadataChange(key, before.get(key), after.get(key))));
  }

  private void compareMessages(List<Placed> before, List<Placed> after) {
    List<String> one = before.stream().map(placed -> canonical(placed.message)).toList();
    List<String> other = after.stream().map(placed -> canonical(placed.message)).toList();
    if (one.size() + other.size() > MAX_ALIGNED) {
      pair(before, after);
      changed.removeIf(pair -> one.get(pair.fromIndex).equals(other.get(pair.toIndex)));
      return;
    }
    for (var delta : DiffUtils.diff(one, other).getDeltas()) {
      pairAlike(covered(before, delta.getSource()), covered(after, delta.getTarget()));
    }
  }

  /**
   * Pairs the messages of one kind, from the runs' ends, since a reply is what stays when its tool
   * calls go.
   */
  private void pairAlike(List<Placed> gone, List<Placed> come) {
    var fromLast = DiffUtils.diff(kindsFromLast(gone), kindsFromLast(come), true).getDeltas();
    for (var stretch : Lists.reverse(fromLast)) {
      List<Placed> before = Lists.reverse(covered(Lists.reverse(gone), stretch.getSource()));
      List<Placed> after = Lists.reverse(covered(Lists.reverse(come), stretch.getTarget()));
      if (stretch.getType() == DeltaType.EQUAL) {
        pair(before, after);
      } else {
        removed.addAll(before);
        added.addAll(after);
      }
    }
  }

  private static List<Placed> covered(List<Placed> messages, Chunk<String> chunk) {
    return messages.subList(chunk.getPosition(), chunk.getPosition() + chunk.size());
  }

  /** A message's kind is its role, and whether it has words. */
  private static List<String> kindsFromLast(List<Placed> run) {
    List<String> kinds = new ArrayList<>();
    for (Placed placed : Lists.reverse(run)) {
      JsonNode message = ExactJson.stored(placed.message.getBytes(UTF_8));
      boolean hasWords = !Passage.textsOf(message).isEmpty();
      kinds.add(message.path("role").asString("") + ' ' + hasWords);
    }
    return kinds;
  }

  /** Pairs two runs place by place, from their ends. */
  private void pair(List<Placed> gone, List<Placed> come) {
    int paired = Math.min(gone.size(), come.size());
    removed.addAll(gone.subList(0, gone.size() - paired));
    added.addAll(come.subList(0, come.size() - paired));
    for (int left = paired; left > 0; left--) {
      Placed before = gone.get(gone.size() - left);
      Placed after = come.get(come.size() - left);
      changed.add(new Changed(before.index, after.index, before.message, after.message));
    }
  }

  /** A version's messages, each spelled as it is stored. */
  private static List<Placed> messages(Optional<ConversationView> view) {
    JsonNode all =
        ExactJson.stored(
            view.map(found -> found.messages().json()).orElseGet(ChatDocument.MESSAGES::empty));
    return IntStream.range(0, all.size())
        .mapToObj(i -> new Placed(i, Json.OWN.writeValueAsString(all.get(i))))
        .toList();
  }

  /** The top-level values, each spelled as it is stored. */
  private static Map<String, String> metadataOf(Optional<ConversationView> view) {
    String json = view.map(found -> found.summary().metadata()).orElse("{}");
    Map<String, String> members = new LinkedHashMap<>();
    ExactJson.stored(json.getBytes(UTF_8))
        .forEachEntry((key, value) -> members.put(key, Json.OWN.writeValueAsString(value)));
    return members;
  }

  /** The order of keys is no difference. */
  private static @Nullable String canonical(@Nullable String json) {
    return json == null
        ? null
        : Json.OWN
            .writer()
            .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
            .writeValueAsString(ExactJson.stored(json.getBytes(UTF_8)));
  }
}
