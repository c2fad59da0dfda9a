package dev.turnbook.query.export;

import java.io.IOException;

/** Writes a table's rows in one format. It never closes its stream. */
interface RowWriter<R> {
  void write(R row) throws IOException;

  /** Not called after a failure, so that a broken file has no proper ending. */
  void finish() throws IOException;
}
