package dev.turnbook.shared.payload;

import java.util.List;

/** The query side's view of the content that the write side keeps. */
public interface ContentReader {
  /** A payload's uncompressed bytes. Throws when it is missing. */
  byte[] payload(long id);

  /** The export requests that make up a trace now, held or not. A span may have several copies. */
  List<byte[]> trace(String workspace, String traceId);

  long heldSpans(String workspace);
}
