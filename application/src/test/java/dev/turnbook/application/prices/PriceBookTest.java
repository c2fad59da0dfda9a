package dev.turnbook.application.prices;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.query.price.ChargeSums;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.reader.turn.Charge;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PriceBookTest {
  private static final Instant NOON = Instant.parse("2026-06-01T12:00:00Z");
  private static final String SELLERS =
      """
      [{'id':'maker','model_match':{'starts_with':'Big'},'provider_match':{'contains':'make'},'models':[
         {'id':'big','match':{'or':[{'equals':'BIG'},{'regex':'^big-\\\\d{4}$'}]},'prices':{'input_mtok':1}},
         {'id':'mini','match':{'and':[{'contains':'big'},{'ends_with':'mini'}]},'prices':{'input_mtok':2}}]},
       {'id':'cloud','fallback_model_providers':['maker'],'models':[
         {'id':'big','match':{'equals':'big'},'prices':{'input_mtok':3}},
         {'id':'open','match':{'equals':'open'},'prices':{'input_mtok':4}},
         {'id':'rare','match':{'equals':'rare'},'prices':{'input_mtok':5}}]},
       {'id':'router','models':[
         {'id':'open','match':{'equals':'open'},'prices':{'input_mtok':6}},
         {'id':'big','match':{'equals':'maker/big'},'prices':{'input_mtok':7}}]}]""";

  private static JsonNode json(String text) {
    return Json.INPUT.readTree(text.replace('\'', '"'));
  }

  private static PriceBook listing(String list, OwnPrice... own) {
    return new PriceBook(List.of(own), PriceList.read(json(list)), NOON);
  }

  private static String listOf(String model, String prices) {
    return "[{'id':'p','models':[{'id':'m','match':{'equals':'%s'},'prices':%s}]}]"
        .formatted(model, prices);
  }

  private static PriceBook pricing(String prices) {
    return listing(listOf("m", prices));
  }

  private static Charge call(String model, long input, long output) {
    return charge(model, 1, new Usage(input, output, 0, 0, 0, null));
  }

  private static Charge charge(String model, long calls, Usage usage) {
    return new Charge(model, calls, usage, false, 0, 0);
  }

  private static Charge speech(long millis, long characters) {
    return new Charge("m", 1, Usage.NONE, false, millis, characters);
  }

  private static String cost(PriceBook book, Charge charge) {
    return cost(book, charge, NOON);
  }

  private static String cost(PriceBook book, Charge charge, Instant at) {
    Charge settled = book.settle(charge, at);
    return settled.paid()
        ? requireNonNullElse(settled.usage().cost(), BigDecimal.ZERO).toPlainString()
        : "unpriced";
  }

  @ParameterizedTest
  @CsvSource({
    "Big, 1",
    "big-2026, 1",
    "big-20261, unpriced",
    "big-x-mini, 2",
    "models/big, 1",
    "maker/big, 1",
    "makeshift:big, 1",
    "cloud/big, 3",
    "cloud/big-2026, 1",
    "router/maker/big, 7",
    "rare, 5",
    "open, unpriced",
    "router/open, 6",
    "laptop/big, unpriced",
    ", unpriced"
  })
  void aNameLeadsToItsProviderAndEntry(String model, String expected) {
    assertThat(cost(listing(SELLERS), call(model, 1_000_000, 0))).isEqualTo(expected);
  }

  @Test
  void ownPricesGoBeforeTheListAndTheListBeforeTheTable() {
    PriceBook book =
        listing(
            listOf("gpt-4o", "{'input_mtok':9}"),
            OwnPrice.checked("gpt-5*", json("{'input_mtok':8}")),
            OwnPrice.checked("gpt-5-m*", json("{'input_mtok':7}")),
            OwnPrice.checked("GPT-5", json("{'input_mtok':0}")));
    assertThat(Stream.of("gpt-4o-mini", "gpt-4o", "gpt-5.1", "gpt-5-mini", "gpt-5"))
        .map(model -> cost(book, call(model, 1_000_000, 0)))
        .containsExactly("0.15", "9", "8", "7", "0");
  }

  @ParameterizedTest
  @CsvSource({
    "gpt-4o-2024-08-06, 0.25",
    "gpt-4o-2024-05-13, 0.5",
    "gpt-4o-realtime-preview, unpriced",
    "openai/gpt-4.1-mini, 0.04",
    "claude-sonnet-4-5-20250929, 0.3",
    "vertex_ai/claude-haiku-4-5@20251001, 0.1",
    "claude-opus-4-9, unpriced",
    "models/gemini-2.5-flash, 0.03"
  })
  void theTableKnowsSnapshotsAndGuessesAtNoRelative(String model, String expected) {
    assertThat(cost(pricing("{}"), call(model, 100_000, 0))).isEqualTo(expected);
  }

  @Test
  void cachedTokensArePartOfTheInput() {
    Charge cached = charge("m", 1, new Usage(1_000_000, 0, 500_000, 200_000, 0, null));
    assertThat(cost(pricing("{'input_mtok':10,'cache_read_mtok':1,'cache_write_mtok':20}"), cached))
        .isEqualTo("7.5");
    assertThat(cost(pricing("{'input_mtok':10}"), cached)).isEqualTo("10");
  }

  @Test
  void aTierPricesAllTokensOfACallPastItsStart() {
    PriceBook book = pricing("{'input_mtok':{'base':1,'tiers':[{'start':200000,'price':2}]}}");
    assertThat(cost(book, call("m", 200_000, 0))).isEqualTo("0.2");
    assertThat(cost(book, call("m", 200_001, 0))).isEqualTo("0.400002");
    assertThat(cost(book, charge("m", 2, new Usage(400_000, 0, 0, 0, 0, null)))).isEqualTo("0.4");
  }

  @ParameterizedTest
  @CsvSource({
    "2026-05-31T20:59:59Z, 1",
    "2026-06-01T00:00:00Z, 3",
    "2026-06-01T01:00:00Z, 2",
    "2026-06-01T21:00:00Z, 3"
  })
  void theLastPriceThatHoldsCounts(Instant at, String expected) {
    PriceBook book =
        pricing(
            """
            [{'prices':{'input_mtok':1}},
             {'constraint':{'start_date':'2026-06-01'},'prices':{'input_mtok':2}},
             {'constraint':{'start_time':'23:00:00+02:00','end_time':'01:00:00Z'},'prices':{'input_mtok':3}}]""");
    assertThat(cost(book, call("m", 1_000_000, 0), at)).isEqualTo(expected);
  }

  @Test
  void requestsAndReasoningHaveTheirOwnRates() {
    Charge calls = charge("m", 2, new Usage(0, 3_000_000, 0, 0, 1_000_000, null));
    assertThat(
            cost(
                pricing("{'output_mtok':1,'output_reasoning_mtok':5,'requests_kcount':10}"), calls))
        .isEqualTo("7.02");
    assertThat(cost(pricing("{'requests_kcount':10}"), call("m", 0, 0))).isEqualTo("0.01");
  }

  @Test
  void reasoningThatTheOutputLeavesOutIsNotFree() {
    Charge call = charge("m", 1, new Usage(0, 1_000_000, 0, 0, 3_000_000, null));
    assertThat(cost(pricing("{'output_mtok':1}"), call)).isEqualTo("4");
    assertThat(cost(pricing("{'output_mtok':1,'output_reasoning_mtok':5}"), call)).isEqualTo("16");
  }

  @Test
  void speechCostsByTheSecondOrTheCharacter() {
    assertThat(cost(pricing("{'audio_seconds':0.002}"), speech(1500, 0))).isEqualTo("0.003");
    assertThat(cost(pricing("{'input_audio_hours':0.26}"), speech(1_800_000, 0))).isEqualTo("0.13");
    assertThat(cost(pricing("{'input_mchars':30}"), speech(1500, 100))).isEqualTo("0.003");
  }

  @Test
  void whatHasNoPriceOrWasNotReportedIsNeverFree() {
    assertThat(
            List.of(
                cost(pricing("{}"), call("m", 5, 5)),
                cost(pricing("{'input_mtok':1}"), call("m", 5, 5)),
                cost(pricing("{'input_mtok':1,'requests_kcount':1}"), call("m", 0, 0)),
                cost(pricing("{'input_mtok':1}"), speech(1000, 10)),
                cost(pricing("{'audio_seconds':1}"), call("m", 5, 5)),
                cost(pricing("{'audio_seconds':1}"), speech(0, 10)),
                cost(pricing("{'input_mchars':1}"), speech(1000, 0))))
        .containsOnly("unpriced");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          true  | {'input_mtok':3,'cache_read_mtok':0.3,'output_mtok':15,'requests_kcount':5}
          true  | {'input_mtok':{'base':1,'tiers':[{'start':128000,'price':2},{'start':272000,'price':3}]}}
          true  | [{'prices':{'input_mtok':1}},{'constraint':{'start_date':'2026-06-02'},'prices':{'input_mtok':2}}]
          true  | {'input_mchars':30,'audio_seconds':0.001,'output_mtok':2}
          true  | {'output_mtok':1,'output_reasoning_mtok':3}
          false | {'input_mtok':{'base':1,'tiers':[{'start':150000,'price':2}]}}
          false | [{'prices':{'input_mtok':1}},{'constraint':{'start_time':'08:00:00Z','end_time':'16:00:00Z'},'prices':{'input_mtok':2}}]
          """)
  void sumsArePricedJustWhereTheyCostWhatTheirCallsDo(boolean agrees, String prices) {
    PriceBook book = pricing(prices);
    Random random = new Random(1);
    ChargeSums sums = new ChargeSums();
    PricedUsage oneByOne = PricedUsage.NONE;
    for (int i = 0; i < 2000; i++) {
      int input = random.nextInt(2) * random.nextInt(600_000);
      int output = random.nextInt(2) * random.nextInt(1000);
      Usage usage =
          new Usage(input, output, random.nextInt(input + 1), 0, random.nextInt(500), null);
      Charge charge =
          new Charge(
              "m",
              1 + random.nextInt(2),
              usage,
              false,
              700L * random.nextInt(2),
              random.nextInt(3));
      Instant at = NOON.plusSeconds(random.nextInt(200_000));
      sums.add(charge, at.toEpochMilli(), 1);
      oneByOne = oneByOne.plus(book.settle(charge, at));
    }
    assertThat(book.canPriceSumsOf("m")).isEqualTo(agrees);
    assertThat(sums.pricedBy(book).equals(oneByOne)).isEqualTo(agrees);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'input_mtok':-1}           | .input_mtok must be a number of US dollars
          {'input_mtok':'2,5'}        | not the text "2,5"
          {'input_mtok':1e-999999}    | .input_mtok must be a number
          {'input_mtok':{'base':1}}   | .input_mtok.tiers is missing
          []                          | an array of 1 to 100 items
          [{'constraint':{'start_date':'1.6.2026'},'prices':{}}] | [0].constraint.start_date must be a date
          [{'constraint':{'weekday':1},'prices':{}}]             | [0].constraint must be an object with either
          """)
  void aFaultyPriceIsNamed(String prices, String message) {
    assertThatThrownBy(() -> pricing(prices))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("\"p/m\".prices")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'like':'m'}                 | must be an object with one of equals
          {'and':[]}                   | at least one clause
          {'regex':'(?=m)'}            | is not in RE2 syntax
          {'regex':'(m{999}){999}'}    | is too large
          """)
  void aFaultyClauseIsNamed(String match, String message) {
    assertThatThrownBy(() -> listing(listOf("m", "{}").replace("{'equals':'m'}", match)))
        .hasMessageStartingWith("\"p/m\".match")
        .hasMessageContaining(message);
  }
}
