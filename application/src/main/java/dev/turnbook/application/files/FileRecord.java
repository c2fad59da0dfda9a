package dev.turnbook.application.files;

import dev.turnbook.reader.otlp.OtlpEncoding;

/**
 * An entry of a file, as the body of one request.
 *
 * @param place what follows the file's name in a report, such as {@code :12}
 */
public record FileRecord(String place, OtlpEncoding encoding, byte[] bytes) {}
