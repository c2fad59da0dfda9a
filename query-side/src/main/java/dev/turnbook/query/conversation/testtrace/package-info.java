/** Reading test traces, which make no conversation. */
@NullMarked
package dev.turnbook.query.conversation.testtrace;

import org.jspecify.annotations.NullMarked;
