/**
 * Reads and writes OTLP in protobuf and JSON, within bounds on memory. Start at {@link
 * OtlpEncoding}; {@link ExportSlices} cuts large requests.
 */
@NullMarked
package dev.turnbook.reader.otlp;

import org.jspecify.annotations.NullMarked;
