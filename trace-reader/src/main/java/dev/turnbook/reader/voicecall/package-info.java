/** Turns the calls that voice platforms report in their own JSON into OTLP spans. */
@NullMarked
package dev.turnbook.reader.voicecall;

import org.jspecify.annotations.NullMarked;
