/** The demo's sample chats, and the tour that shows them. */
@NullMarked
package dev.turnbook.cli.demo;

import org.jspecify.annotations.NullMarked;
