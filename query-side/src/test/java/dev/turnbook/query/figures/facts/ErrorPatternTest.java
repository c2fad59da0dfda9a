package dev.turnbook.query.figures.facts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorPatternTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Timed out after 1.5s                                  | Timed out after <*>
          Order A-1042 not found                                | Order <*> not found
          No run 3f2b8c1e-9d4a-4e6f-8b7a-0c1d2e3f4a5b           | No run <*>
          Bad commit deadbeefcafe at 0x7ffe                     | Bad commit <*> at <*>
          Lost call_AbCdEfGhIjKlMnOpQr of order_total           | Lost <*> of order_total
          Can't find 'blue mug' in "the shop", it's gone        | Can't find <*> in <*>, it's gone
          GET https://shop.test/a?b=c: refused                  | GET <*>: refused
          Mail to a.b@shop.test bounced                         | Mail to <*> bounced
          No route to 10.0.0.7:5432 or db.local:5432 or fe80::a | No route to <*> or <*> or <*>
          Locked until 2026-12-30T09:00:00.5+01:00              | Locked until <*>
          Locked until Wed, 30 Dec 2026 09:00:00 PM             | Locked until <*>
          Declined 402                                          | Declined <*>
          {"error": "No city 'Oslo'", "user": "ann", "n": 3}    | {"error": "No city <*>", "user": <*>, "n": <*>}
          {'error': {'message': 'Costs $5'}}                    | {'error': {'message': 'Costs $<*>'}}
          """)
  void variablePartsGo(String error, String pattern) {
    assertThat(ErrorPattern.of(error)).isEqualTo(pattern);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a", "\\\"", "\"\\", "1.", "a.", ":", "{'error':'", "{\"error\":\"\\\"", "'"})
  void aHugeErrorGivesAShortPattern(String piece) {
    assertThat(ErrorPattern.of(piece.repeat(100_000))).hasSizeBetween(1, 201);
  }
}
