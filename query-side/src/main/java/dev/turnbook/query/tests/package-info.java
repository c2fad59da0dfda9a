/** Reading test traces, which make no conversation. */
@NullMarked
package dev.turnbook.query.tests;

import org.jspecify.annotations.NullMarked;
