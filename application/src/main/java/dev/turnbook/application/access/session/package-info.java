/** Browser sessions, each standing for the key that it signed in with. */
@NullMarked
package dev.turnbook.application.access.session;

import org.jspecify.annotations.NullMarked;
