package dev.turnbook.quality.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import com.google.common.primitives.Ints;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.shared.json.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Fits lines into a number of bytes. It first cuts the longest texts, and then leaves out lines
 * from the middle, since a conversation's start has the request and its end the outcome.
 */
final class Fitting {
  private static final int SHORTEST_CUT = 500;
  private static final int BYTES_OF_GAP_LINE = 30;

  /** How many times more characters than fit are held, before texts lose their middle at once. */
  private static final int SURPLUS = 4;

  /** JSON leaves these line breaks as they are. */
  private static final Escaper RARE_BREAKS =
      Escapers.builder()
          .addEscape((char) 0x85, "\\u0085")
          .addEscape((char) 0x2028, "\\u2028")
          .addEscape((char) 0x2029, "\\u2029")
          .build();

  /**
   * The result.
   *
   * @param shown the texts that the model gets, where a cut one is two lines
   */
  record Fitted(String text, List<Line> shown, @Nullable String shortened) {}

  private final long maxBytes;
  private final List<Line> head = new ArrayList<>();
  private final Deque<Line> tail = new ArrayDeque<>();
  private long headBytes;
  private long tailBytes;
  private long heldChars;
  private int longestCut;
  private int leftOut;

  Fitting(long maxBytes) {
    this.maxBytes = Math.max(0, maxBytes - BYTES_OF_GAP_LINE);
    longestCut = Math.max(SHORTEST_CUT, Ints.saturatedCast(maxBytes));
  }

  /** Keeps only the lines that would fit if every text were cut to the shortest. */
  void add(Line whole) {
    Line line = ends(whole);
    heldChars += line.text().length();
    place(line);
    while (heldChars > SURPLUS * maxBytes && longestCut > SHORTEST_CUT) {
      longestCut = Math.max(SHORTEST_CUT, longestCut / 2);
      head.replaceAll(this::ends);
      for (int i = tail.size(); i > 0; i--) {
        tail.add(ends(tail.remove()));
      }
      heldChars =
          Stream.concat(head.stream(), tail.stream()).mapToLong(held -> held.text().length()).sum();
    }
  }

  long heldChars() {
    return heldChars;
  }

  /** Keeps a little more of a text's ends than any cut can show, so that it is still cut later. */
  private Line ends(Line line) {
    String text = line.text();
    int each = longestCut / 2 + 2;
    return text.length() <= 2L * each
        ? line
        : line.saying(text.substring(0, each) + text.substring(text.length() - each));
  }

  private void place(Line line) {
    long least = bytes(line, SHORTEST_CUT);
    if (tail.isEmpty() && leftOut == 0 && headBytes + least <= maxBytes / 2) {
      head.add(line);
      headBytes += least;
      return;
    }
    tail.add(line);
    tailBytes += least;
    while (headBytes + tailBytes > maxBytes && !tail.isEmpty()) {
      Line dropped = tail.remove();
      tailBytes -= bytes(dropped, SHORTEST_CUT);
      heldChars -= dropped.text().length();
      leftOut++;
    }
  }

  Fitted finish() {
    List<Line> lines = Stream.concat(head.stream(), tail.stream()).toList();
    int longest = lines.stream().mapToInt(line -> line.text().length()).max().orElse(0);
    int cut = Math.min(longest, longestCut);
    while (cut > SHORTEST_CUT && bytes(lines, cut) > maxBytes) {
      cut = Math.max(SHORTEST_CUT, cut - cut / 4);
    }

    StringJoiner text = new StringJoiner("\n");
    List<Line> shown = new ArrayList<>();
    int cutTexts = 0;
    for (int i = 0; i <= lines.size(); i++) {
      if (i == head.size() && leftOut > 0) {
        text.add(Json.OWN.createObjectNode().put("linesLeftOut", leftOut).toString());
      }
      if (i < lines.size()) {
        List<String> pieces = pieces(lines.get(i).text(), cut);
        text.add(json(lines.get(i), cut));
        pieces.stream().map(lines.get(i)::saying).forEach(shown::add);
        cutTexts += pieces.size() - 1;
      }
    }
    // Providers refuse half a surrogate pair, which encoding replaces.
    String wellFormed = new String(text.toString().getBytes(UTF_8), UTF_8);
    return new Fitted(wellFormed, shown, describe(cutTexts, cut, lines.size()));
  }

  private @Nullable String describe(int cutTexts, int cut, int kept) {
    List<String> ways = new ArrayList<>();
    if (cutTexts > 0) {
      ways.add(
          "%d of its texts lost their middle, keeping %d characters each."
              .formatted(cutTexts, cut));
    }
    if (leftOut > 0) {
      ways.add(
          "%d of its %d messages and steps were left out, after the first %d."
              .formatted(leftOut, leftOut + kept, head.size()));
    }
    return ways.isEmpty() ? null : "The conversation was too long. " + String.join(" ", ways);
  }

  private static long bytes(List<Line> lines, int cut) {
    return lines.stream().mapToLong(line -> bytes(line, cut)).sum();
  }

  private static long bytes(Line line, int cut) {
    return json(line, cut).getBytes(UTF_8).length + 1L;
  }

  private static String json(Line line, int cut) {
    ObjectNode json = Json.OWN.createObjectNode();
    if (line.messageIndex() != null) {
      json.put("messageIndex", line.messageIndex());
    }
    json.put("from", GroupKeys.shortened(line.from()));
    json.put("text", String.join(" […] ", pieces(line.text(), cut)));
    return RARE_BREAKS.escape(json.toString());
  }

  private static List<String> pieces(String text, int cut) {
    return text.length() <= cut
        ? List.of(text)
        : List.of(
            text.substring(0, boundary(text, cut / 2)),
            text.substring(boundary(text, text.length() - cut / 2)));
  }

  private static int boundary(String text, int at) {
    return Character.isLowSurrogate(text.charAt(at)) ? at + 1 : at;
  }
}
