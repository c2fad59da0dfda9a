/** Takes OTLP exports in, and acknowledges them once they are on disk. */
@NullMarked
package dev.turnbook.command.ingest.receiver;

import org.jspecify.annotations.NullMarked;
