/**
 * Imports the transcript that a user saw ({@code POST /conversations}). Start at {@link
 * TranscriptImporter}; {@link TranscriptImport} checks the body.
 */
@NullMarked
package dev.turnbook.command.transcript;

import org.jspecify.annotations.NullMarked;
