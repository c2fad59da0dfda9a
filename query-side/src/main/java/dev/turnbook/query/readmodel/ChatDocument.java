package dev.turnbook.query.readmodel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A chat's documents: the JSON of an import, kept as sent, its {@link ChatScores} and {@link
 * PostedComment comments}, its {@link LayoutEntry layout}, its {@link ChatSignals} and its {@link
 * BackgroundList}. Each is stored in pages.
 */
public enum ChatDocument {
  MESSAGES("[]"),
  INSTRUCTIONS("null"),
  METADATA("{}"),
  SCORES("{}"),
  LAYOUT("[]"),
  BACKGROUND("[]"),
  SIGNALS("[]"),
  COMMENTS("[]");

  static final int PAGE_BYTES = 64 << 10;

  private final String empty;

  ChatDocument(String empty) {
    this.empty = empty;
  }

  /** What stands in its place once it has expired. */
  public byte[] empty() {
    return empty.getBytes(UTF_8);
  }

  public static List<byte[]> split(byte[] json) {
    List<byte[]> pages = new ArrayList<>();
    for (int from = 0; from < json.length; from += PAGE_BYTES) {
      pages.add(Arrays.copyOfRange(json, from, Math.min(from + PAGE_BYTES, json.length)));
    }
    return pages;
  }

  static byte[] join(List<byte[]> pages) {
    return Bytes.concat(pages.toArray(byte[][]::new));
  }
}
