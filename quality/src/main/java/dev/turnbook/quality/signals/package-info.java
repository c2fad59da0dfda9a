/** The rules that find signals, each a pure function of an exchange and its surroundings. */
@NullMarked
package dev.turnbook.quality.signals;

import org.jspecify.annotations.NullMarked;
