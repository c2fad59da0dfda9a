/**
 * Takes OTLP exports in, and acknowledges them once they are in the inbox. Start at {@link
 * OtlpController}.
 */
@NullMarked
package dev.turnbook.command.ingest.receiver;

import org.jspecify.annotations.NullMarked;
