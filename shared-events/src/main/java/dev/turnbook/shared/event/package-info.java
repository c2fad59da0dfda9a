/** The facts that make up a conversation's history, and their stored form. */
@NullMarked
package dev.turnbook.shared.event;

import org.jspecify.annotations.NullMarked;
