package dev.turnbook.application.files;

import dev.turnbook.reader.otlp.OtlpEncoding;

/**
 * One request's worth of a file.
 *
 * @param place what follows the file's name in a report, such as {@code :12}
 */
public record FileRecord(String place, OtlpEncoding encoding, byte[] bytes) {}
