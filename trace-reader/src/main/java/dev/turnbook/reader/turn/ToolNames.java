package dev.turnbook.reader.turn;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What the English words in a tool's name say of it. */
public final class ToolNames {
  private static final int MAX_LENGTH = 200;
  private static final Set<String> READING =
      Set.of(
          "get",
          "list",
          "search",
          "find",
          "lookup",
          "look",
          "fetch",
          "read",
          "check",
          "retrieve",
          "view",
          "show",
          "describe",
          "track",
          "calculate",
          "think");
  private static final Set<String> ACTING =
      Set.of(
          "and", "or", "in", "out", "create", "update", "set", "add", "cancel", "delete", "send");
  private static final Set<String> PASSING =
      Set.of("transfer", "handoff", "handover", "hand", "forward", "connect", "route", "talk");
  private static final Set<String> PEOPLE =
      Set.of("human", "humans", "person", "operator", "representative", "live", "staff");
  private static final Set<List<String>> PASSING_A_CALL =
      Set.of(
          List.of("transfer", "call"),
          List.of("forward", "call"),
          List.of("transfer", "to", "number"),
          List.of("warm", "transfer"),
          List.of("escalate"));
  private static final Set<String> ENDING =
      Set.of(
          "endcall",
          "hangup",
          "endconversation",
          "endchat",
          "endsession",
          "skipturn",
          "finalanswer",
          "finalresult",
          "respond",
          "reply",
          "sendmessage",
          "sendreply");

  private enum Purpose {
    READING,
    HANDING_TO_PERSON,
    LAST_WORD,
    UNKNOWN
  }

  /** Ingest asks about the same few names for every call. */
  private static final LoadingCache<String, Purpose> PURPOSES =
      CacheBuilder.newBuilder().maximumSize(1000).build(CacheLoader.from(ToolNames::read));

  private ToolNames() {}

  /**
   * Whether the tool may change something outside the conversation, for all that its name tells.
   */
  public static boolean mayAct(String name) {
    return purposeOf(name) == Purpose.UNKNOWN;
  }

  /** False where the name does not tell. */
  public static boolean onlyReads(String name) {
    return purposeOf(name) == Purpose.READING;
  }

  /** Frameworks name a hand-over between agents alike, so the name must say that it is a person. */
  public static boolean handsToPerson(String name) {
    return purposeOf(name) == Purpose.HANDING_TO_PERSON;
  }

  /** Whether the tool speaks for the agent or ends the conversation, so that no reply follows. */
  public static boolean hasLastWord(String name) {
    return purposeOf(name) == Purpose.LAST_WORD;
  }

  private static Purpose purposeOf(String name) {
    return PURPOSES.getUnchecked(name.substring(0, Math.min(name.length(), MAX_LENGTH)));
  }

  private static Purpose read(String name) {
    List<String> words = words(name);
    if (!Collections.disjoint(words, READING) && Collections.disjoint(words, ACTING)) {
      return Purpose.READING;
    }
    boolean passes = !Collections.disjoint(words, PASSING) || words.contains("escalate");
    if (PASSING_A_CALL.contains(words)
        || (passes && !Collections.disjoint(words, PEOPLE) && !words.contains("resources"))) {
      return Purpose.HANDING_TO_PERSON;
    }
    return ENDING.contains(String.join("", words)) ? Purpose.LAST_WORD : Purpose.UNKNOWN;
  }

  /** Splits {@code snake_case} and {@code camelCase} alike. */
  private static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    int length = name.length();
    int start = 0;
    for (int at = 0; at <= length; at++) {
      boolean isLetter = at < length && Character.isLetter(name.charAt(at));
      boolean isHump =
          isLetter
              && at > start
              && Character.isUpperCase(name.charAt(at))
              && Character.isLowerCase(name.charAt(at - 1));
      if (!isLetter || isHump) {
        if (at > start) {
          words.add(name.substring(start, at).toLowerCase(Locale.ROOT));
        }
        start = isLetter ? at : at + 1;
      }
    }
    return words;
  }
}
