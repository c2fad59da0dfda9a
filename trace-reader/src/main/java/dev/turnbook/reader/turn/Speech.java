package dev.turnbook.reader.turn;

/**
 * What a speech model is billed by. Zero stands for unknown.
 *
 * @param audioMs the audio's length where the sender reports it, else the span's
 * @param characters of the text that was spoken; zero for recognition
 */
public record Speech(long audioMs, long characters) {}
