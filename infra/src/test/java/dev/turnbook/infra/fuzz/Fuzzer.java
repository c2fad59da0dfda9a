package dev.turnbook.infra.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.application.audit.BundlesTarget;
import dev.turnbook.command.privacy.masking.MaskingTarget;
import dev.turnbook.command.provider.voice.SignaturesTarget;
import dev.turnbook.command.transcript.TranscriptsTarget;
import dev.turnbook.query.figures.facts.TextTarget;
import dev.turnbook.shared.failure.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What Jazzer calls. See {@code bench/fuzz}. */
public final class Fuzzer {
  static final Map<String, Supplier<Target>> TARGETS =
      new TreeMap<>(
          Map.of(
              "otlp", OtlpTarget::new,
              "spans", SpansTarget::new,
              "providers", ProvidersTarget::new,
              "transcripts", TranscriptsTarget::new,
              "files", FilesTarget::new,
              "masking", MaskingTarget::new,
              "text", TextTarget::new,
              "signatures", SignaturesTarget::new,
              "bundles", BundlesTarget::new));

  private static Target target;

  private Fuzzer() {}

  /** Writes a dictionary, and each target's seeds, into a folder. */
  public static void main(String[] args) throws IOException {
    for (var entry : TARGETS.entrySet()) {
      Path corpus = Files.createDirectories(Path.of(args[0], "corpus", entry.getKey()));
      List<byte[]> seeds = entry.getValue().get().seeds();
      for (int i = 0; i < seeds.size(); i++) {
        Files.write(corpus.resolve("seed-" + i), seeds.get(i));
      }
    }
    HexFormat escapes = HexFormat.of().withPrefix("\\x");
    Files.write(
        Path.of(args[0], "dictionary"),
        Stream.concat(Seeds.WORDS.stream(), Seeds.ODD_JSON.stream())
            .map(word -> word.getBytes(UTF_8))
            .filter(word -> word.length <= 64)
            .map(word -> '"' + escapes.formatHex(word) + '"')
            .toList());
  }

  public static void fuzzerInitialize(String[] args) throws IOException {
    target = TARGETS.get(args[0]).get();
    // Loading the classes would count as a slow input.
    target.check(target.seeds().get(0));
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    try {
      target.check(input);
    } catch (Refusal refusal) {
      assertThat(refusal.detail()).isNotBlank();
    }
  }
}
