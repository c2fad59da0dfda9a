package dev.turnbook.query.readmodel;

import java.util.Optional;

/** The {@link LogBlock blocks} of the event log in which each workspace has an event. */
public interface LogBlockRows {

  /** This block if its workspace has an event in it, else the workspace's next block. */
  Optional<LogBlock> blockFrom(LogBlock block);

  /** Adds blocks. */
  interface Editor extends LogBlockRows {

    /** Does nothing if the block is there. */
    void addBlock(LogBlock block);
  }
}
