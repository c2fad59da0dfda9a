package dev.turnbook.infra;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finds links to pages and headings of the manual that do not exist. */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```");
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?![a-z]+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
  private static final Pattern NAMED_PAGE = Pattern.compile("\\b(docs/[\\w/-]+\\.md(#[\\w-]+)?)");

  @Test
  void everyLinkInTheManualLeadsSomewhere() throws IOException {
    List<Path> pages = new ArrayList<>(children(ROOT));
    pages.addAll(filesUnder(ROOT.resolve("docs")));
    pages.removeIf(page -> !page.toString().endsWith(".md"));

    assertThat(pages).isNotEmpty().allSatisfy(page -> assertThat(deadLinks(page)).isEmpty());
  }

  @Test
  void everyPageThatTheSourceNamesExists() throws IOException {
    List<String> named = new ArrayList<>();
    for (Path module : children(ROOT)) {
      for (Path file : filesUnder(module.resolve("src/main"))) {
        // Some resources are binary, and any bytes are valid in ISO 8859-1.
        named.addAll(found(NAMED_PAGE, Files.readString(file, StandardCharsets.ISO_8859_1)));
      }
    }

    assertThat(named).isNotEmpty();
    assertThat(dead(named, ROOT.resolve("README.md"))).isEmpty();
  }

  @Test
  void aMissingPageOrHeadingIsADeadLink(@TempDir Path folder) throws IOException {
    Path page =
        Files.writeString(
            folder.resolve("page.md"),
            """
            # A user's `key` (lost)
            ## Twice
            ## Twice
            [a](#a-users-key-lost) [b](page.md#twice-1) [c](https://example.com/other.md)
            [d](other.md) [e](#comment)
            ```sh
            # comment
            echo '[f](in-code.md)'
            ```
            """);

    assertThat(deadLinks(page)).containsExactly("other.md", "#comment");
  }

  private static List<String> deadLinks(Path page) throws IOException {
    return dead(found(RELATIVE_LINK, prose(page)), page);
  }

  private static List<String> dead(List<String> links, Path page) throws IOException {
    List<String> dead = new ArrayList<>();
    for (String link : links) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
      if (!Files.exists(target) || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
        dead.add(link);
      }
    }
    return dead;
  }

  /** Made as GitHub makes them, which numbers the repeats of a heading. */
  private static Set<String> anchors(Path page) throws IOException {
    Set<String> anchors = new HashSet<>();
    for (String heading : found(HEADING, prose(page))) {
      String base = heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
      String anchor = base;
      for (int repeat = 1; !anchors.add(anchor); repeat++) {
        anchor = base + "-" + repeat;
      }
    }
    return anchors;
  }

  private static String prose(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }

  private static List<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }

  private static List<Path> filesUnder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.walk(folder)) {
      return entries.filter(Files::isRegularFile).toList();
    }
  }
}
