package dev.turnbook.query.projection.matching;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TurnMatcherTest {
  @Test
  void aRepeatedQuestionGoesWithItsOwnReply() {
    assertThat(match("a:Welcome|u:Hello|a:Hi|u:Hello|a:Again?", "Hello>Again?"))
        .containsExactly("[3, 4]");
  }

  @Test
  void identicalTurnsTakeTheirPlacesInOrder() {
    assertThat(match("u:yes|a:ok|u:yes|a:ok", "yes>ok", "yes>ok"))
        .containsExactly("[0, 1]", "[2, 3]");
  }

  @Test
  void toolMessagesAndAPreambleBelongToTheTurn() {
    assertThat(match("u:Where?|a:Let me look.|t:|a:Here.|a:Anything else?", "Where?>Here."))
        .containsExactly("[0, 1, 2, 3]");
  }

  @Test
  void anEditedReplyDiffers() {
    assertThat(match("u:Price?|a:Ten.|u:Bye|a:Bye", "Price?>Ten, at cost.", "Bye>Bye"))
        .containsExactly("[0, 1] differs", "[2, 3]");
  }

  @Test
  void aRewrittenQuestionDiffers() {
    assertThat(match("u:price pls|a:Ten.", "What is the price?>Ten."))
        .containsExactly("[0, 1] differs");
  }

  @Test
  void aTurnThatAgreesWithNothingGetsNoPlace() {
    assertThat(match("u:Hello|a:Hi", "Other>Words")).containsExactly("[] differs");
  }

  @Test
  void aTurnWithoutWordsCannotDiffer() {
    assertThat(match("u:Hello|a:Hi", ">")).containsExactly("[]");
  }

  @Test
  void aFailedTryLeavesTheExchangeToTheRetry() {
    assertThat(match("u:Book it|a:Booked", "Book it>", "Book it>Booked"))
        .containsExactly("[] differs", "[0, 1]");
  }

  @Test
  void aReplyWithoutAQuestionTakesOnlyItsOwnMessage() {
    assertThat(match("u:Hello|a:Hi|a:Still there?", "Hello>Hi", ">Still there?"))
        .containsExactly("[0, 1]", "[2]");
  }

  @Test
  void bubblesThatTheAppSplitOrMergedAgree() {
    assertThat(match("u:Hi|u:My bike?|a:Ready.|a:Come by.", "Hi\nMy bike?>Ready.\n\nCome by."))
        .containsExactly("[0, 1, 2, 3]");
  }

  @Test
  void whiteSpaceAndUnicodeFormAreNoDifference() {
    assertThat(match("u:café|a:Yes  please ", "cafe\u0301>Yes please")).containsExactly("[0, 1]");
  }

  @Test
  void thousandsOfTheSameExchangeAllFindTheirPlace() {
    String transcript = String.join("|", Collections.nCopies(3000, "u:yes|a:ok"));

    List<String> matches =
        match(transcript, Collections.nCopies(3000, "yes>ok").toArray(String[]::new));

    assertThat(matches)
        .isEqualTo(
            IntStream.range(0, 3000).mapToObj(n -> List.of(2 * n, 2 * n + 1).toString()).toList());
  }

  @Test
  void anyNumberMayStandBesideTheText() {
    String messages =
        "[{\"role\":\"user\",\"parts\":[{\"type\":\"text\",\"content\":\"q\",\"n\":1e99999999999}]}]";

    assertThat(
            new TranscriptOutline(messages.getBytes(UTF_8))
                .ofQuestion(new ExchangeFingerprints(TextFingerprint.of("q"), 0)))
        .hasSize(1);
  }

  /** Takes messages as {@code u:text|a:text|t:}, and turns as {@code question>reply}. */
  private static List<String> match(String transcript, String... turns) {
    Map<Character, Role> roles = Map.of('u', Role.USER, 'a', Role.ASSISTANT, 't', Role.TOOL);
    List<Message> messages =
        Arrays.stream(transcript.split("\\|", -1))
            .map(each -> Message.of(roles.get(each.charAt(0)), each.substring(2)))
            .toList();
    List<ExchangeFingerprints> exchanges =
        Arrays.stream(turns)
            .map(turn -> turn.split(">", -1))
            .map(
                words ->
                    new ExchangeFingerprints(
                        TextFingerprint.of(words[0]), TextFingerprint.of(words[1])))
            .toList();
    return TurnMatcher.match(exchanges, new TranscriptOutline(Json.OWN.writeValueAsBytes(messages)))
        .stream()
        .map(match -> match.messageIndexes() + (match.differs() ? " differs" : ""))
        .toList();
  }
}
