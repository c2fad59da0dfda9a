package dev.turnbook.infra.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** A parser, with what must hold of it for any input. */
public interface Target {
  /** Inputs that are accepted, for the fuzzer to start from. */
  List<byte[]> seeds() throws IOException;

  /** Anything thrown but a {@code Refusal} is a finding. */
  void check(byte[] input) throws IOException;

  static List<byte[]> utf8(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
  }
}
