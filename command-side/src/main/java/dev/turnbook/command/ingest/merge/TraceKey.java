package dev.turnbook.command.ingest.merge;

/** A trace id means nothing outside its workspace. */
public record TraceKey(String workspace, String traceId) {}
