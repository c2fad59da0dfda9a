/** The page of one conversation, and the raw spans behind it. */
@NullMarked
package dev.turnbook.infra.app.chat;

import org.jspecify.annotations.NullMarked;
