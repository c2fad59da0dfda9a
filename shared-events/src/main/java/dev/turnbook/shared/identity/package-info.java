/**
 * Who is calling ({@link Caller}), what their key may do ({@link Scope}, {@link Needs}), and which
 * chat ids are valid ({@link ExternalIds}).
 */
@NullMarked
package dev.turnbook.shared.identity;

import org.jspecify.annotations.NullMarked;
