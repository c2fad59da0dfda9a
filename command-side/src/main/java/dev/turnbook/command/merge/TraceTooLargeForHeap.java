package dev.turnbook.command.merge;

/** Sets spans aside before merging them runs out of memory. Its name is the cause that is shown. */
final class TraceTooLargeForHeap extends RuntimeException {}
