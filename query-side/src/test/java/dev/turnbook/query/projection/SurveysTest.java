package dev.turnbook.query.projection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.query.matching.TranscriptOutline;
import dev.turnbook.query.model.ChatEditor;
import dev.turnbook.query.model.ChatRows;
import dev.turnbook.query.model.Document;
import dev.turnbook.query.model.Overview;
import dev.turnbook.query.model.Tally;
import dev.turnbook.query.model.TraceRow;
import dev.turnbook.query.model.TurnOutline;
import dev.turnbook.query.search.Passage;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever way an overview and a layout were reached, they are those of a full survey. */
class SurveysTest {
  private static final String CHAT = "chat";

  @Test
  void anyChangesLeaveTheRowsOfAFullSurvey() {
    int updates = 0;
    int fullSurveys = 0;
    for (int seed = 0; seed < 120; seed++) {
      Random dice = new Random(seed);
      Chat chat = new Chat();
      int wordings = List.of(3, 40, 1_000_000, 1_000_000).get(seed % 4);
      double disorder = seed % 3 * 0.08;
      List<Said> script =
          Stream.generate(
                  () -> new Said("q" + dice.nextInt(wordings), "a" + dice.nextInt(wordings)))
              .limit(seed % 20 == 0 ? 450 : 70)
              .toList();
      if (seed % 5 != 1) {
        chat.importing(transcript(script.subList(0, script.size() - dice.nextInt(40)), dice));
      }
      List<TraceRow> batch = new ArrayList<>();
      for (TraceRow trace : arrivals(script, dice, disorder)) {
        batch.removeIf(earlier -> earlier.traceId().equals(trace.traceId()));
        batch.add(trace);
        if (dice.nextInt(script.size() > 100 && chat.tally.parts() < 400 ? 40 : 2) == 0) {
          chat.update(batch, false);
          batch.clear();
          chat.assertAsSurveyed(seed);
          updates++;
        } else if (dice.nextInt(150) == 0) {
          chat.importing(
              dice.nextInt(4) == 0
                  ? null
                  : transcript(script.subList(dice.nextInt(5), 30 + dice.nextInt(40)), dice));
          chat.assertAsSurveyed(seed);
        }
      }
      fullSurveys += chat.fullSurveys;
    }
    assertThat(fullSurveys).isBetween(updates / 10, updates * 3 / 4);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 50, 130, 200})
  void turnsThatArriveInOrderAndInPiecesNeedNoFullSurvey(int importedTurns) {
    List<Said> script = IntStream.range(0, 200).mapToObj(i -> new Said("q" + i, "a" + i)).toList();
    Chat chat = new Chat();
    if (importedTurns > 0) {
      chat.importing(transcript(script.subList(0, importedTurns), null));
    }
    for (int i = 0; i < script.size(); i++) {
      chat.fullSurveys = 0;
      Said said = script.get(i);
      var awaits = new TurnLink(List.of("call" + i), List.of());
      var continues = new TurnLink(List.of(), List.of("call" + i));
      chat.update(
          List.of(trace("first" + i, "tool", part(i * 10 + 1, null, null, false, TurnLink.NONE))),
          false);
      chat.update(
          List.of(trace("first" + i, "agent", part(i * 10, said.user, null, true, awaits))), false);
      chat.update(
          List.of(
              trace(
                  "second" + i,
                  "agent",
                  part(i * 10 + 5, said.user, said.reply, false, continues))),
          false);
      if (i > 10) {
        assertThat(chat.fullSurveys).as("turn %d", i).isZero();
      }
    }
    chat.assertAsSurveyed(importedTurns);
    assertThat(chat.overview.turns()).isEqualTo(200);
  }

  private record Said(String user, String reply) {}

  /** Versions of traces. One without turns stands for a trace that left the chat. */
  private static List<TraceRow> arrivals(List<Said> script, Random dice, double disorder) {
    List<TraceRow> arrivals = new ArrayList<>();
    for (int i = 0; i < script.size(); i++) {
      Said said = script.get(dice.nextDouble() < disorder / 2 ? dice.nextInt(script.size()) : i);
      String user = dice.nextInt(8) == 0 ? (dice.nextBoolean() ? null : "other") : said.user;
      String reply = dice.nextInt(6) == 0 ? (dice.nextBoolean() ? null : "other") : said.reply;
      String label = "agent" + dice.nextInt(30);
      boolean failed = dice.nextInt(150) == 0;
      List<TraceRow> versions = new ArrayList<>();
      switch (dice.nextInt(5)) {
        case 0 -> {
          String call = "call" + (dice.nextDouble() < disorder ? i - dice.nextInt(12) : i);
          int delay = dice.nextDouble() < disorder ? dice.nextInt(60) : 5;
          versions.add(
              trace(
                  "t" + i,
                  label,
                  part(
                      i * 10,
                      user,
                      null,
                      dice.nextBoolean(),
                      new TurnLink(List.of("call" + i), List.of()))));
          versions.add(
              trace(
                  "u" + i,
                  label,
                  part(
                      i * 10 + delay,
                      user,
                      reply,
                      failed,
                      new TurnLink(List.of(call), List.of(call, "call" + i / 2 * 2)))));
        }
        case 1 -> {
          versions.add(
              trace(
                  "t" + i,
                  "draft" + i,
                  part(
                      i * 10 + dice.nextInt(30) - 15,
                      null,
                      dice.nextBoolean() ? reply : null,
                      true,
                      TurnLink.NONE)));
          versions.add(trace("t" + i, label, part(i * 10, user, reply, failed, TurnLink.NONE)));
        }
        case 2 -> {
          TurnOutline first = part(i * 10, user, null, failed, TurnLink.NONE);
          versions.add(trace("t" + i, label, first));
          versions.add(
              trace("t" + i, label, first, part(i * 10, null, reply, false, TurnLink.NONE)));
        }
        default ->
            versions.add(trace("t" + i, label, part(i * 10, user, reply, failed, TurnLink.NONE)));
      }
      if (dice.nextDouble() < disorder / 2) {
        versions.add(trace("t" + (i - dice.nextInt(8)), label));
      }
      for (TraceRow version : versions) {
        int early = dice.nextDouble() < disorder ? dice.nextInt(12) : 0;
        arrivals.add(Math.max(0, arrivals.size() - early), version);
      }
    }
    return arrivals;
  }

  /** With dice, some exchanges are missing and some have more messages. */
  private static byte[] transcript(List<Said> script, @Nullable Random dice) {
    List<String> messages = new ArrayList<>();
    for (Said said : script) {
      switch (dice == null ? -1 : dice.nextInt(14)) {
        case 0 -> {}
        case 1 -> messages.add(message("assistant", said.reply));
        case 2 ->
            messages.addAll(
                List.of(
                    message("user", said.user),
                    message("assistant", "wait"),
                    message("assistant", said.reply),
                    message("assistant", "more")));
        case 3 ->
            messages.addAll(
                List.of(
                    message("user", "hello"),
                    message("user", said.user),
                    message("assistant", "reworded")));
        default ->
            messages.addAll(List.of(message("user", said.user), message("assistant", said.reply)));
      }
    }
    return messages.toString().getBytes(UTF_8);
  }

  private static String message(String role, String text) {
    return "{\"role\":\"%s\",\"parts\":[{\"type\":\"text\",\"content\":\"%s\"}]}"
        .formatted(role, text);
  }

  private static TurnOutline part(
      int second, @Nullable String user, @Nullable String reply, boolean failed, TurnLink link) {
    Instant start = Instant.ofEpochSecond(1000L + second);
    Turn turn =
        new Turn(
            List.of("trace"),
            start,
            start,
            said(Role.USER, user),
            said(Role.ASSISTANT, reply),
            failed,
            List.of(),
            Usage.NONE,
            List.of(),
            link,
            List.of(),
            null);
    return TurnOutline.of(turn, Passage.of(turn));
  }

  private static @Nullable Message said(Role role, @Nullable String text) {
    return text == null ? null : Json.OWN.readValue(message(role.label(), text), Message.class);
  }

  private static TraceRow trace(String id, String agent, TurnOutline... turns) {
    return new TraceRow(
        id,
        List.of(1L),
        false,
        1,
        Usage.NONE,
        turns.length == 0 ? Map.of() : Map.of(Label.AGENT_NAME, agent),
        null,
        List.of(turns));
  }

  private static final class Chat {
    private final ScratchRows rows = new ScratchRows();
    private Overview overview = Overview.EMPTY;
    private Tally tally = Tally.ZERO;
    private byte @Nullable [] messages;
    private int fullSurveys;

    /** Null lets the transcript expire. */
    void importing(byte @Nullable [] json) {
      messages = json;
      rows.saveDocument(CHAT, Document.MESSAGES, json == null ? Document.MESSAGES.empty() : json);
      update(List.of(), true);
    }

    void update(List<TraceRow> traces, boolean newMessages) {
      Surveys surveys = new Surveys(counting(), CHAT, overview, tally);
      for (TraceRow trace : traces) {
        rows.trace(CHAT, trace.traceId())
            .ifPresent(
                old -> {
                  surveys.noteRemoved(old);
                  tally = tally.minus(Tally.of(old));
                });
        rows.addTrace(CHAT, trace);
        surveys.noteAdded(trace);
        tally = tally.plus(Tally.of(trace));
      }
      overview = surveys.update(tally, null, messages != null, newMessages);
    }

    void assertAsSurveyed(int seed) {
      Survey full =
          Survey.ofAll(
              Part.of(rows.traces(CHAT)),
              messages == null ? null : new TranscriptOutline(messages));
      ScratchRows expected = new ScratchRows();
      full.saveLayout(expected, CHAT);
      assertThat(overview).as("seed %d", seed).isEqualTo(full.overview());
      assertThat(layout(rows)).as("seed %d", seed).isEqualTo(layout(expected));
    }

    private static List<String> layout(ChatRows rows) {
      return rows.pages(CHAT, Document.LAYOUT, 0, Integer.MAX_VALUE).stream()
          .map(page -> new String(page, UTF_8))
          .toList();
    }

    private ChatEditor counting() {
      return (ChatEditor)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {ChatEditor.class},
              (proxy, method, arguments) -> {
                fullSurveys += method.getName().equals("traces") ? 1 : 0;
                return method.invoke(rows, arguments);
              });
    }
  }
}
