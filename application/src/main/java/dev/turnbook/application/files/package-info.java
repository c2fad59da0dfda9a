/**
 * Reads the files that users load, entry by entry, into a {@link RecordSink}. Start at {@link
 * TranscriptFile} for chats in JSON or CSV, and at {@link OtlpFile} for traces.
 */
@NullMarked
package dev.turnbook.application.files;

import org.jspecify.annotations.NullMarked;
