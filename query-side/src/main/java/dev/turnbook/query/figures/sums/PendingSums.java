package dev.turnbook.query.figures.sums;

import java.util.List;

/** What one update of the read model adds to a workspace's sums, slot by slot. */
record PendingSums(String workspace, List<Cell> cells) {}
