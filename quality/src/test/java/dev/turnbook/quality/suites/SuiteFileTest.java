package dev.turnbook.quality.suites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuiteFileTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {}                                                          | exactly one of conversationId, script and persona
      {'script':['a'],'persona':'plain'}                          | exactly one of conversationId, script and persona
      {'script':['a'],'goal':'g'}                                 | cases[0].goal goes only with persona
      {'script':[' ']}                                            | no empty one
      {'persona':'angry','goal':'g'}                              | impatient
      {'persona':'plain','goal':'g','maxTurns':31}                | maxTurns must be an integer from 1 to 30
      {'script':['a'],'name':'a\\nb'}                             | must be one line
      {'script':['a'],'assertions':[{}]}                          | cases[0].assertions[0] needs exactly one
      {'script':['a'],'assertions':[{'noSignal':'rude'}]}         | tool-error
      {'script':['a'],'assertions':[{'judge':'j'}]}               | atLeast must be
      {'script':['a'],'assertions':[{'judge':'j','atLeast':2}]}   | from 0 to 1
      {'script':['a'],'assertions':[{'judge':'j','turn':1}]}      | does not go with judge
      {'script':['a'],'name':'n'},{'script':['b'],'name':'n'}     | Two cases have the name
      """)
  void aBadCaseIsRefusedWithItsCause(String cases, String cause) {
    assertThatThrownBy(() -> read(cases)).isInstanceOf(Refusal.class).hasMessageContaining(cause);
  }

  @Test
  void madeNamesGiveWayToGivenOnes() {
    assertThat(
            read("{'script':['Hello']},{'script':['Bye'],'name':'Hello'},{'conversationId':'0123456789ab'}")
                .cases())
        .map(SuiteFile.FiledCase::name)
        .containsExactly("Hello (2)", "Hello", "Chat 01234567");
  }

  @Test
  void aDefinitionReadsBackFromItsStoredForm() {
    String stored =
        "{'persona':'vague','goal':'g','maxTurns':8,'assertions':[{'toolCalled':'t','turn':2},{'judge':'j','atLeast':0.5}]}";
    CaseDefinition definition = read(stored).cases().get(0).definition();

    assertThat(Json.OWN.writeValueAsString(definition)).isEqualTo(stored.replace('\'', '"'));
    assertThat(Json.OWN.readValue(stored.replace('\'', '"'), CaseDefinition.class))
        .isEqualTo(definition);
  }

  private static SuiteFile read(String cases) {
    return SuiteFile.read(
        ("{'name':'s','cases':[" + cases + "]}").replace('\'', '"').getBytes(UTF_8));
  }
}
