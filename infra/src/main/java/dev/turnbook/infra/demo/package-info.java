/** The demo's sample chats, and the tour that shows them. */
@NullMarked
package dev.turnbook.infra.demo;

import org.jspecify.annotations.NullMarked;
