package dev.turnbook.infra.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the fuzz targets working, without the fuzzer. */
class FuzzSeedsTest {
  static Set<String> targets() {
    return Fuzzer.TARGETS.keySet();
  }

  @ParameterizedTest
  @MethodSource("targets")
  void seedsAreAcceptedAndHaveTheTargetsProperties(String name) throws IOException {
    Target target = Fuzzer.TARGETS.get(name).get();
    List<byte[]> seeds = target.seeds();
    assertThat(seeds).isNotEmpty();
    for (int i = 0; i < seeds.size(); i += 1 + seeds.size() / 8) {
      target.check(seeds.get(i));
    }
  }
}
