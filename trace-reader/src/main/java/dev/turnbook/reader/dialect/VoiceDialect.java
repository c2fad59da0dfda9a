package dev.turnbook.reader.dialect;

/** A dialect of voice calls. */
interface VoiceDialect extends Dialect, Voicing {
  @Override
  default Voicing voicing() {
    return this;
  }
}
