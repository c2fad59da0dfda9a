package dev.turnbook.command.merge;

/** A trace id means nothing outside its workspace. */
record TraceKey(String workspace, String traceId) {}
