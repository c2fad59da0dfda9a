package dev.turnbook.webapp.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeColumnTest {

  @ParameterizedTest
  @CsvSource({
    "Europe/Paris, 2026-03-29, 23",
    "Europe/Paris, 2026-10-25, 25",
    "Australia/Lord_Howe, 2026-04-05, 24",
    "Australia/Lord_Howe, 2026-10-04, 24"
  })
  void theHoursCoverADayOnWhichTheClocksChange(ZoneId zone, LocalDate day, int hours) {
    Period period = new Period(day, day, zone);

    List<TimeColumn> columns = TimeColumn.of(period);

    assertThat(columns).map(TimeColumn::title).hasSize(hours).doesNotHaveDuplicates();
    String reached = period.chats().filters().get("turnFrom");
    for (TimeColumn column : columns) {
      assertThat(column.chats().filters().get("turnFrom")).isEqualTo(reached);
      reached = column.chats().filters().get("turnTo");
    }
    assertThat(reached).isEqualTo(period.chats().filters().get("turnTo"));
  }
}
