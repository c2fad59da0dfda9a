package dev.turnbook.application.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class AlertRequestTest {
  private static final String GOOD =
      "{'name':'n','metric':'failureRate','above':0.5,'windowMinutes':5,'url':'http://127.0.0.1/hush'}";

  private static AlertRequest parse(String changes) {
    ObjectNode json = (ObjectNode) Json.OWN.readTree(GOOD.replace('\'', '"'));
    json.setAll((ObjectNode) Json.OWN.readTree('{' + changes.replace('\'', '"') + '}'));
    return AlertRequest.parse(Json.OWN.writeValueAsBytes(json), OutboundHosts.parse("127.0.0.1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'name':''                                           | name must have from 1
          'name':'a\\nb'                                      | name must not hold control
          'metric':'errors'                                   | metric must be failureRate
          'metric':'score.'                                   | metric needs a score's name
          'metric':'score.a\\u0000'                           | metric needs a score's name
          'above':null                                        | above or below must be given
          'below':0.1                                         | above or below must be given
          'above':'high'                                      | above must be a finite number
          'above':1e999                                       | above must be a finite number
          'above':5                                           | above must be less than 1 for a rate
          'above':-1,'metric':'cost'                          | above must be at least 0
          'above':null,'below':0,'metric':'turns'             | below must be more than 0
          'above':null,'below':1,'metric':'turns','minTurns':5| minTurns would keep this rule
          'windowMinutes':0                                   | windowMinutes must be an integer from 1
          'windowMinutes':44641                               | windowMinutes must be an integer from 1
          'minTurns':1.5                                      | minTurns must be an integer
          'filter':'channel=web'                              | filter must be an object
          'filter':{'enviroment':'x'}                         | filter takes userId
          'filter':{'from':'2026-01-01'}                      | filter takes userId
          'filter':{'channel':['web']}                        | filter must give "channel"
          'filter':{'failed':'maybe'}                         | filter has a bad value: failed
          'filter':{'scoreMin':1}                             | filter has a bad value: scoreMin
          'format':'teams'                                    | format must be standard or slack
          'url':'hush'                                        | url must be an http or https URL
          'url':'http://me:hush@127.0.0.1/'                   | url must be an http or https URL
          'every':5                                           | The body takes name
          """)
  void aRefusalBeginsWithItsFieldAndQuotesNoUrl(String changes, String refusal) {
    assertThatThrownBy(() -> parse(changes))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(refusal)
        .hasMessageNotContaining("hush");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'above':0.125                                           | Fires when the failure rate is above 12.5% over the last 5 minutes
          'metric':'cost','above':0.00123456,'windowMinutes':1440 | Fires when the cost is above $0.001235 over the last day
          'metric':'turns','above':123456,'windowMinutes':120     | Fires when the number of turns is above 123456 over the last 2 hours
          'metric':'score.a.b','above':null,'below':-1            | Fires when the mean of the score a.b is below -1 over the last 5 minutes
          """)
  void aRuleReadsAsASentence(String changes, String sentence) {
    assertThat(parse(changes).condition().describe()).isEqualTo(sentence);
  }

  @ParameterizedTest
  @CsvSource({
    "OK, 0.6, 10, FIRING",
    "OK, 0.5, 10, OK",
    "OK, 0.6, 9, NO_DATA",
    "FIRING, 0.6, 9, FIRING",
    "FIRING, 0.4, 9, NO_DATA",
    "FIRING, 0.4, 10, OK",
    "FIRING, , 0, NO_DATA"
  })
  void tooFewTurnsKeepARuleFromStartingButDoNotEndIt(
      AlertState before, Double value, long turns, AlertState after) {
    Condition condition = parse("'minTurns':10").condition();

    assertThat(condition.stateAfter(before, new Reading(Instant.EPOCH, value, turns)))
        .isEqualTo(after);
  }
}
