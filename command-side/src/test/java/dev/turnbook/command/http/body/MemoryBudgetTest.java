package dev.turnbook.command.http.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.shared.failure.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private static final int MIB = 1 << 20;

  private final MemoryBudget budget = new MemoryBudget(16 * MIB, Duration.ZERO);
  private final AtomicLong nanos = new AtomicLong();
  private final ArrivingBytes arrivals = new ArrivingBytes(8 * MIB, nanos::get);
  private final List<String> dropped = new ArrayList<>();

  @Test
  void aLargeBodyWaitsForAnotherAndASmallOneDoesNot() {
    MemoryBudget.Reservation first = budget.reserve(16 * MIB);

    assertRefused(() -> budget.reserve(2 * MIB), Refusal.Reason.UNAVAILABLE);
    budget.reserve(MIB).close();
    first.close();
    budget.reserve(16 * MIB).close();
  }

  @Test
  void whatCouldNeverFitIsNotToBeSentAgain() {
    assertRefused(() -> budget.reserve(17 * MIB), Refusal.Reason.TOO_LARGE);
  }

  @Test
  void tinyBodiesCannotTakeEveryThread() {
    List<MemoryBudget.Reservation> held =
        Stream.generate(() -> budget.reserve(1)).limit(128).toList();

    assertRefused(() -> budget.reserve(1), Refusal.Reason.UNAVAILABLE);
    held.get(0).close();
    budget.reserve(1).close();
  }

  @Test
  void largeBodiesLeaveRoomForSmallOnesToArrive() {
    assertThat(open("large", 6 * MIB).add(6 * MIB, 6 * MIB)).isTrue();

    assertThat(open("another", 6 * MIB).add(1, 1)).isFalse();
    assertThat(open("small", MIB).add(MIB, MIB)).isTrue();
    assertThat(dropped).containsExactly("another");
  }

  @Test
  void onlyAStalledBodyLosesItsRoom() {
    ArrivingBytes.Claim whole = open("whole", -1);
    ArrivingBytes.Claim steady = open("steady", -1);
    ArrivingBytes.Claim trickling = open("trickling", -1);
    List.of(whole, steady, trickling).forEach(claim -> claim.add(2 * MIB, 2 * MIB));
    whole.complete();
    nanos.set(Duration.ofSeconds(2).toNanos());
    steady.add(ArrivingBytes.STRIDE_BYTES, 0);
    trickling.add(1, 0);

    assertThat(open("new", -1).add(2 * MIB, 2 * MIB)).isTrue();
    assertThat(open("late", -1).add(2 * MIB, 2 * MIB)).isFalse();
    assertThat(dropped).containsExactly("trickling", "late");
  }

  @Test
  void aBodyGivesEverythingBackHoweverItEnds() throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(packed)) {
      gzip.write(new byte[2 * MIB]);
    }
    for (int i = 0; i < 8; i++) {
      try (Body whole = new Body(budget, BodyLimit.STANDARD, -1, "gzip");
          Body cut = new Body(budget, BodyLimit.STANDARD, -1, "gzip");
          Body unread = new Body(budget, BodyLimit.STANDARD, -1, null)) {
        whole.append(packed.toByteArray(), packed.size());
        assertThat(whole.json()).hasSize(2 * MIB);
        cut.append(packed.toByteArray(), packed.size() - 9);
        assertRefused(cut::json, Refusal.Reason.INVALID);
        unread.append(new byte[MIB], MIB);
        unread.complete();
      }
    }
  }

  private ArrivingBytes.Claim open(String name, long announced) {
    return arrivals.open(announced, why -> dropped.add(name));
  }

  private static void assertRefused(Runnable work, Refusal.Reason reason) {
    assertThatThrownBy(work::run)
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.reason()).isEqualTo(reason));
  }
}
